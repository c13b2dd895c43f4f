package dev.warptime.balance;

import java.util.Arrays;
import java.util.Objects;

/** Which worker has each slot, and how evenly that loads them. Immutable. */
public final class Assignment {
  final Problem problem;
  private final int[] workerBySlot;
  private final long[] loads;
  private final double[] speeds;

  Assignment(Problem problem, int[] workerBySlot) {
    this.problem = problem;
    this.workerBySlot = workerBySlot;
    this.speeds = problem.speeds;
    this.loads = new long[speeds.length];
    for (int slot = 0; slot < workerBySlot.length; slot++) {
      loads[workerBySlot[slot]] += problem.costs[slot];
    }
  }

  /** Describes an existing assignment to workers of one speed. */
  public static Assignment of(long[] costs, int workers, int[] workerBySlot) {
    return of(costs, Problem.equalSpeeds(workers), workerBySlot);
  }

  /** Describes an existing assignment to workers of these relative speeds. */
  public static Assignment of(long[] costs, double[] speeds, int[] workerBySlot) {
    Problem problem = new Problem(costs, speeds);
    int[] workers = workerBySlot.clone();
    if (workers.length != costs.length) {
      throw new IllegalArgumentException(
          "There are " + costs.length + " costs, but " + workers.length + " slots are assigned");
    }
    for (int slot = 0; slot < workers.length; slot++) {
      if (workers[slot] < 0 || workers[slot] >= speeds.length) {
        throw new IllegalArgumentException(
            "Slot "
                + slot
                + " has worker "
                + workers[slot]
                + ", but there are "
                + speeds.length
                + " workers");
      }
    }
    return new Assignment(problem, workers);
  }

  /** Returns the same assignment under other costs, such as those of a new measurement. */
  public Assignment withCosts(long[] costs) {
    return of(costs, speeds, workerBySlot);
  }

  /** Returns the worker that has a slot. */
  public int workerOf(int slot) {
    return workerBySlot[Objects.checkIndex(slot, workerBySlot.length)];
  }

  /** Returns the sum of the costs of a worker's slots. */
  public long loadOf(int worker) {
    return loads[Objects.checkIndex(worker, loads.length)];
  }

  /**
   * Returns the mean load over the greatest, each divided by speed: 1 is perfect, as is no load at
   * all.
   */
  public double efficiency() {
    double longest = longestTime();
    return longest == 0 ? 1 : Arrays.stream(loads).sum() / Arrays.stream(speeds).sum() / longest;
  }

  int[] workers() {
    return workerBySlot.clone();
  }

  long[] loads() {
    return loads.clone();
  }

  double longestTime() {
    double longest = 0;
    for (int worker = 0; worker < loads.length; worker++) {
      longest = Math.max(longest, loads[worker] / speeds[worker]);
    }
    return longest;
  }

  @Override
  public String toString() {
    return Arrays.toString(workerBySlot);
  }
}
