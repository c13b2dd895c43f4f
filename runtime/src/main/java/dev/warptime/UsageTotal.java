package dev.warptime;

import dev.warptime.profile.Metric;
import dev.warptime.profile.Row;

/** One site's CPU time and allocation, over all threads. Thread-safe. */
final class UsageTotal {
  private final Row.Builder sum = Row.builder("");

  /**
   * Whether calls are missing: passed over by sampling, or on a thread that has no such figures.
   */
  private boolean partial;

  /**
   * Adds what the calling thread has used since a call's entry. The call stands for {@code weight}
   * calls.
   */
  void add(CallExtras entry, long weight) {
    long allocated = ThreadUsage.allocatedBytes();
    long cpu = ThreadUsage.cpuNanos();
    synchronized (this) {
      add(Metric.CPU, entry.cpuAtEntry, cpu, weight);
      add(Metric.ALLOCATED, entry.allocatedAtEntry, allocated, weight);
      partial |= weight > 1 || (cpu == ThreadUsage.UNKNOWN && allocated == ThreadUsage.UNKNOWN);
    }
  }

  private void add(Metric metric, long before, long after, long weight) {
    if (before != ThreadUsage.UNKNOWN && after != ThreadUsage.UNKNOWN) {
      sum.add(metric, (after - before) * weight);
    }
  }

  synchronized Row toRow() {
    return (partial ? sum.estimated(Metric.CPU).estimated(Metric.ALLOCATED) : sum).build();
  }
}
