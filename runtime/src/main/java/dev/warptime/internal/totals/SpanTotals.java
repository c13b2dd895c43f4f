package dev.warptime.internal.totals;

import dev.warptime.internal.clock.Hardware;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Sums spans by the stretch of the call tree that they belong to. Thread-safe. */
public final class SpanTotals {
  private final Map<Long, Total> totals = new ConcurrentHashMap<>();

  /** Returns the sum for {@code from} and its callers, up to and not including {@code until}. */
  public Total total(Site from, Site until) {
    long key = PairKey.of(from.index, until.index);
    Total total = totals.get(key);
    return total != null ? total : totals.computeIfAbsent(key, unused -> new Total(from, until));
  }

  public Iterable<Total> all() {
    return totals.values();
  }

  /** A consistent reading of a total. Missed spans include those that have yet to arrive. */
  public record Reading(long nanos, long measured, long missed) {}

  public static final class Total {
    public final Site from;
    public final Site until;
    private final Set<Hardware> hardware = new HashSet<>();
    private long expected;
    private long measured;
    private long nanos;

    private Total(Site from, Site until) {
      this.from = from;
      this.until = until;
    }

    public synchronized void expect() {
      expected++;
    }

    public synchronized void add(long spanNanos, List<Hardware> measuredOn) {
      hardware.addAll(measuredOn);
      measured++;
      nanos += spanNanos;
    }

    /** A fault may come to light after some spans are in, so it is looked for only now. */
    public synchronized Reading read(Notes notes) {
      for (Hardware device : hardware) {
        if (device.spanFault() != null) {
          notes.addOnce(
              "Spans on "
                  + device
                  + " are left out, because "
                  + device.spanFault()
                  + ". Use sync = true.");
          return new Reading(0, 0, expected);
        }
      }
      return new Reading(nanos, measured, expected - measured);
    }
  }
}
