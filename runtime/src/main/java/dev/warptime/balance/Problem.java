package dev.warptime.balance;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Checked copies of the slots' costs and the workers' speeds. */
final class Problem {
  static final int MAX_WORKERS = 1 << 20;

  final long[] costs;
  final double[] speeds;
  final long totalCost;
  private int @Nullable [] costliestFirst;

  Problem(long[] costs, double[] speeds) {
    this.costs = costs.clone();
    this.speeds = speeds.clone();
    requireWorkers(speeds.length);
    for (int worker = 0; worker < speeds.length; worker++) {
      if (!(speeds[worker] > 0 && Double.isFinite(speeds[worker]))) {
        throw new IllegalArgumentException(
            "Worker "
                + worker
                + " has the speed "
                + speeds[worker]
                + ". A speed is positive and finite");
      }
    }
    long total = 0;
    for (int slot = 0; slot < costs.length; slot++) {
      if (costs[slot] < 0) {
        throw new IllegalArgumentException(
            "Slot " + slot + " has the negative cost " + costs[slot]);
      }
      total += costs[slot];
      if (total < 0) {
        throw new IllegalArgumentException("The costs add up to more than a long can hold");
      }
    }
    totalCost = total;
  }

  static double[] equalSpeeds(int workers) {
    requireWorkers(workers);
    double[] speeds = new double[workers];
    Arrays.fill(speeds, 1);
    return speeds;
  }

  private static void requireWorkers(int workers) {
    if (workers < 1 || workers > MAX_WORKERS) {
      throw new IllegalArgumentException(
          "There must be 1 to " + MAX_WORKERS + " workers, not " + workers);
    }
  }

  /** Returns when all workers would finish if slots could be split. */
  double perfectTime() {
    return totalCost / Arrays.stream(speeds).sum();
  }

  /** Returns the slots in an array that callers share, since sorting them is much of the work. */
  synchronized int[] costliestFirst() {
    if (costliestFirst == null) {
      costliestFirst =
          IntStream.range(0, costs.length)
              .boxed()
              .sorted(Comparator.comparingLong(slot -> -costs[slot]))
              .mapToInt(Integer::intValue)
              .toArray();
    }
    return costliestFirst;
  }
}
