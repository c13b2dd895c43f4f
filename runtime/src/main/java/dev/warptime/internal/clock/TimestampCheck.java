package dev.warptime.internal.clock;

import org.jspecify.annotations.Nullable;

/**
 * Holds one queue's timestamps against the host's clock. It relies only on what must be so: a
 * command ends after it is enqueued, and before it is seen to have ended. Its backlog's lock guards
 * it.
 */
public final class TimestampCheck {
  /**
   * Two clocks may differ this much in rate, and by the slack in reading. Real faults are far
   * larger.
   */
  private static final double TOLERANCE = 1.25;

  private static final long SLACK_NANOS = 1_000_000;

  /**
   * The rate is checked until it has held this long. Later a suspend or a wrap-around could upset
   * it.
   */
  private static final long CONCLUSIVE_NANOS = 200_000_000;

  /** In place of the time of an enqueue, which then bounds nothing. */
  public static final long UNKNOWN_TIME = Long.MIN_VALUE;

  private final Hardware hardware;
  private boolean concluded;

  // The first command to end: its end by the device, and the host's times on either side of that.
  private long firstEnd;
  private long firstEnqueued;
  private long firstSeen;

  public TimestampCheck(Hardware hardware) {
    this.hardware = hardware;
  }

  /** Returns why a command's times cannot be true, to follow "the driver gave", or null. */
  public @Nullable String reject(long start, long end, long enqueuedNanos, long seenNanos) {
    if (start == 0 || end == 0) {
      return "a timestamp of zero";
    }
    if (end < start) {
      return "an end before the start";
    }
    if (enqueuedNanos == UNKNOWN_TIME) {
      return null;
    }
    if (exceeds(end - start, seenNanos - enqueuedNanos)) {
      return "a duration longer than the host had waited";
    }
    if (!concluded) {
      checkRate(end, enqueuedNanos, seenNanos);
    }
    return null;
  }

  private void checkRate(long end, long enqueuedNanos, long seenNanos) {
    if (firstEnd == 0) {
      firstEnd = end;
      firstEnqueued = enqueuedNanos;
      firstSeen = seenNanos;
      return;
    }
    long byDevice = end - firstEnd;
    long atLeast = enqueuedNanos - firstSeen;
    long atMost = seenNanos - firstEnqueued;
    if (atLeast > 0 && exceeds(atLeast, byDevice)) {
      hardware.clockFault = "its clock runs slower than the host's";
    } else if (exceeds(byDevice, atMost)) {
      hardware.clockFault = "its clock runs faster than the host's";
    }
    concluded = atLeast > CONCLUSIVE_NANOS;
  }

  private static boolean exceeds(long nanos, long limit) {
    return nanos > TOLERANCE * limit + SLACK_NANOS;
  }
}
