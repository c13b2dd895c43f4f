package dev.warptime.balance;

/**
 * Spreads slots over workers so that the last of them finishes as early as it can. The same input
 * always gives the same assignment, so every process of a job can work it out for itself.
 *
 * <pre>{@code
 * Profiler.flush();
 * long[] costs = Profiler.snapshot().costs("com.acme.Solver.push").toArray();
 * Assignment proposed = LoadBalancer.knapsack(costs, devices);
 * if (LoadBalancer.shouldRebalance(current.withCosts(costs), proposed)) {
 *   moveBoxes(proposed);
 * }
 * }</pre>
 *
 * <p>Every method throws {@link IllegalArgumentException} for a negative cost, a speed that is not
 * positive, or no workers.
 */
public final class LoadBalancer {
  /**
   * Moving data costs time, so a smaller gain in efficiency is not worth it. WarpX uses the same.
   */
  private static final double WORTHWHILE_GAIN = 1.1;

  private static final int BISECTIONS = 128;

  private LoadBalancer() {}

  /** Gives any slot to any worker. */
  public static Assignment knapsack(long[] costs, int workers) {
    return knapsack(costs, Problem.equalSpeeds(workers));
  }

  /** As {@link #knapsack(long[], int)}, for workers of these relative speeds. */
  public static Assignment knapsack(long[] costs, double[] speeds) {
    Problem problem = new Problem(costs, speeds);
    return ExhaustiveSearch.improve(problem, Knapsack.solve(problem));
  }

  /** Gives each worker one run of consecutive slots, in order, which keeps neighbours together. */
  public static Assignment contiguous(long[] costs, int workers) {
    return contiguous(costs, Problem.equalSpeeds(workers));
  }

  /** As {@link #contiguous(long[], int)}, for workers of these relative speeds. */
  public static Assignment contiguous(long[] costs, double[] speeds) {
    Problem problem = new Problem(costs, speeds);
    int[] workerBySlot = new int[costs.length];
    double tooShort = 0;
    double enough = problem.totalCost / problem.speeds[0];
    for (int i = 0; i < BISECTIONS && Math.nextUp(tooShort) < enough; i++) {
      double time = (tooShort + enough) / 2;
      if (fill(problem, time, workerBySlot)) {
        enough = time;
      } else {
        tooShort = time;
      }
    }
    fill(problem, enough, workerBySlot);
    return new Assignment(problem, workerBySlot);
  }

  /**
   * Gives each worker in turn all that it can do in this time. Returns whether that places every
   * slot.
   */
  private static boolean fill(Problem problem, double time, int[] workerBySlot) {
    int worker = 0;
    long load = 0;
    for (int slot = 0; slot < workerBySlot.length; slot++) {
      while ((load + problem.costs[slot]) / problem.speeds[worker] > time) {
        load = 0;
        if (++worker == problem.speeds.length) {
          return false;
        }
      }
      load += problem.costs[slot];
      workerBySlot[slot] = worker;
    }
    return true;
  }

  /** Returns whether the proposed assignment is over 1.1 times as efficient as the current one. */
  public static boolean shouldRebalance(Assignment current, Assignment proposed) {
    return proposed.efficiency() > WORTHWHILE_GAIN * current.efficiency();
  }
}
