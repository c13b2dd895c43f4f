package dev.warptime.internal.clock;

/**
 * What two clocks say of one command or span.
 *
 * @param enqueued by the host, just before it was enqueued
 * @param queued by the device, when it was enqueued; 0 if that is unknown
 * @param start by the device
 * @param end by the device
 * @param seen by the host, when it was known to have ended
 */
public record DeviceTimes(long enqueued, long queued, long start, long end, long seen) {
  /** Returns the earliest time by the device that is known to lie after {@link #enqueued}. */
  long firstStamp() {
    boolean credible = queued != 0 && queued <= start && start - queued <= seen - enqueued;
    return credible ? queued : start;
  }

  /** Returns about when it ended by the host's clock. */
  public long endOnHost() {
    return firstStamp() == queued && enqueued != TimestampCheck.UNKNOWN_TIME
        ? Math.min(seen, enqueued + (end - queued))
        : seen;
  }
}
