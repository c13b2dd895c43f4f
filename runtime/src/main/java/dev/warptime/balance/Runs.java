package dev.warptime.balance;

import java.util.Arrays;
import java.util.function.DoublePredicate;

/**
 * Splits the slots into one run for each worker. Of the fastest splits it takes those whose longest
 * run is shortest, and of these one that is near to even.
 */
final class Runs {
  private static final int BISECTIONS = 128;

  private final long[] costs;
  private final double[] speeds;

  private Runs(Problem problem) {
    costs = problem.costs;
    speeds = problem.speeds;
  }

  static Assignment split(Problem problem) {
    Runs runs = new Runs(problem);
    double speed = problem.speeds[0];
    double time = least(problem.totalCost / speed, t -> runs.fits(t, Double.POSITIVE_INFINITY));
    double slowest = Arrays.stream(problem.speeds).min().orElseThrow();
    double length = least(problem.costs.length / slowest, l -> runs.fits(time, l));
    return new Assignment(problem, runs.cutEvenly(time, length));
  }

  private static double least(double enough, DoublePredicate suffices) {
    double tooLittle = 0;
    for (int i = 0; i < BISECTIONS && Math.nextUp(tooLittle) < enough; i++) {
      double middle = (tooLittle + enough) / 2;
      if (suffices.test(middle)) {
        enough = middle;
      } else {
        tooLittle = middle;
      }
    }
    return enough;
  }

  private boolean fits(double time, double length) {
    return earliestStarts(time, length)[0] == 0;
  }

  /** Returns, for each worker, the first slot from which it and those after it can do the rest. */
  private int[] earliestStarts(double time, double length) {
    int[] starts = new int[speeds.length + 1];
    starts[speeds.length] = costs.length;
    for (int worker = speeds.length - 1; worker >= 0; worker--) {
      int end = starts[worker + 1];
      starts[worker] = end - longestRun(worker, end - 1, -1, time, length);
    }
    return starts;
  }

  /** Returns how many slots a worker can take, from one onward in a direction. */
  private int longestRun(int worker, int first, int step, double time, double length) {
    int count = 0;
    long load = 0;
    for (int slot = first; slot >= 0 && slot < costs.length; slot += step) {
      load += costs[slot];
      if (load / speeds[worker] > time || (count + 1) / speeds[worker] > length) {
        break;
      }
      count++;
    }
    return count;
  }

  private int[] cutEvenly(double time, double length) {
    int[] earliest = earliestStarts(time, length);
    int[] workerBySlot = new int[costs.length];
    double speedLeft = Arrays.stream(speeds).sum();
    int start = 0;
    for (int worker = 0; worker < speeds.length; worker++) {
      double share = (costs.length - start) * speeds[worker] / Math.max(speedLeft, speeds[worker]);
      int most = longestRun(worker, start, 1, time, length);
      int count = Math.min(most, Math.max(1, (int) Math.round(share)));
      int end = Math.max(start + count, earliest[worker + 1]);
      Arrays.fill(workerBySlot, start, end, worker);
      speedLeft -= speeds[worker];
      start = end;
    }
    return workerBySlot;
  }
}
