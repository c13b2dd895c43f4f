package dev.warptime.internal.totals;

import dev.warptime.profile.Metric;
import dev.warptime.profile.Row;

/** One site's CPU time and allocation, over all threads. Thread-safe. */
public final class UsageTotal {
  /**
   * What the calling thread had used when a call began. Reused, so that it counts as no allocation.
   */
  public static final class Entry {
    private long cpuNanos;
    private long allocatedBytes;
  }

  static final int BYTES = 260;

  private final ThreadUsage usage;
  private final Row.Builder sum = Row.builder("");

  /**
   * Whether calls are missing: passed over by sampling, or on a thread that has no such figures.
   */
  private boolean partial;

  UsageTotal(ThreadUsage usage) {
    this.usage = usage;
  }

  public void begin(Entry entry) {
    entry.cpuNanos = usage.cpuNanos();
    entry.allocatedBytes = usage.allocatedBytes();
  }

  /**
   * Adds what the calling thread has used since an entry. The call stands for {@code weight} calls.
   */
  public void end(Entry entry, long weight) {
    long allocated = usage.allocatedBytes();
    long cpu = usage.cpuNanos();
    synchronized (this) {
      add(Metric.CPU, entry.cpuNanos, cpu, weight);
      add(Metric.ALLOCATED, entry.allocatedBytes, allocated, weight);
      partial |= weight > 1 || (cpu == ThreadUsage.UNKNOWN && allocated == ThreadUsage.UNKNOWN);
    }
  }

  private void add(Metric metric, long before, long after, long weight) {
    if (before != ThreadUsage.UNKNOWN && after != ThreadUsage.UNKNOWN) {
      sum.add(metric, (after - before) * weight);
    }
  }

  public synchronized Row toRow() {
    return (partial ? sum.estimated(Metric.CPU).estimated(Metric.ALLOCATED) : sum).build();
  }
}
