package dev.warptime.balance;

/**
 * Spreads slots over workers so that the last of them finishes as early as it can. The same input
 * always gives the same assignment, so every process of a job can work it out for itself.
 *
 * <pre>{@code
 * Profiler.flush();
 * long[] costs = Profiler.snapshot().costs("com.acme.Solver.push").toArray(boxes);
 * current = current.withCosts(costs);
 * Assignment proposed = LoadBalancer.rebalance(current);
 * if (LoadBalancer.shouldRebalance(current, proposed)) {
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

  private LoadBalancer() {}

  /**
   * Gives any slot to any worker. Where it costs no time, their numbers of slots are evened out.
   */
  public static Assignment knapsack(long[] costs, int workers) {
    return knapsack(costs, Problem.equalSpeeds(workers));
  }

  /** As {@link #knapsack(long[], int)}, for workers of these relative speeds. */
  public static Assignment knapsack(long[] costs, double[] speeds) {
    return SlotCounts.evenOut(fastest(new Problem(costs, speeds)));
  }

  private static Assignment fastest(Problem problem) {
    return ExhaustiveSearch.improve(problem, Knapsack.solve(problem));
  }

  /**
   * Moves few slots, and ends at most 2% later than {@code knapsack} would. An assignment that is
   * that good already is returned as it is. The costs and speeds are those of the assignment.
   */
  public static Assignment rebalance(Assignment current) {
    return FewMoves.toward(fastest(current.problem), current);
  }

  /** Gives each worker one run of consecutive slots, in order, which keeps neighbours together. */
  public static Assignment contiguous(long[] costs, int workers) {
    return contiguous(costs, Problem.equalSpeeds(workers));
  }

  /** As {@link #contiguous(long[], int)}, for workers of these relative speeds. */
  public static Assignment contiguous(long[] costs, double[] speeds) {
    return Runs.split(new Problem(costs, speeds));
  }

  /** Returns whether the proposed assignment is over 1.1 times as efficient as the current one. */
  public static boolean shouldRebalance(Assignment current, Assignment proposed) {
    return proposed.efficiency() > WORTHWHILE_GAIN * current.efficiency();
  }
}
