package dev.warptime.balance;

/**
 * Improves the assignment of a few slots by branch and bound. With so few, trading one for one can
 * get stuck several percent short of the best.
 */
final class ExhaustiveSearch {
  private static final int MAX_SLOTS = 40;
  private static final long STEPS = 5_000_000;

  /** Looking only for gains of half a percent prunes most of the search. */
  private static final double WORTHWHILE = 0.995;

  private final Problem problem;
  private final int[] order;
  private final long[] loads;
  private final int[] workerBySlot;
  private final double perfectTime;
  private Assignment best;
  private double limit;
  private long stepsLeft = STEPS;

  private ExhaustiveSearch(Problem problem, Assignment start) {
    this.problem = problem;
    order = problem.costliestFirst();
    loads = new long[problem.speeds.length];
    workerBySlot = new int[order.length];
    perfectTime = problem.perfectTime();
    best = start;
    limit = WORTHWHILE * start.longestTime();
  }

  static Assignment improve(Problem problem, Assignment start) {
    if (problem.costs.length > MAX_SLOTS) {
      return start;
    }
    ExhaustiveSearch search = new ExhaustiveSearch(problem, start);
    search.place(0);
    return search.best;
  }

  private void place(int placed) {
    if (limit <= perfectTime || !fitsLimit()) {
      return;
    }
    if (placed == order.length) {
      best = new Assignment(problem, workerBySlot.clone());
      limit = WORTHWHILE * best.longestTime();
      return;
    }
    int slot = order[placed];
    for (int worker = 0; worker < loads.length && stepsLeft-- > 0; worker++) {
      boolean isLikePrevious =
          worker > 0
              && loads[worker] == loads[worker - 1]
              && problem.speeds[worker] == problem.speeds[worker - 1];
      if (!isLikePrevious
          && (loads[worker] + problem.costs[slot]) / problem.speeds[worker] < limit) {
        loads[worker] += problem.costs[slot];
        workerBySlot[slot] = worker;
        place(placed + 1);
        loads[worker] -= problem.costs[slot];
      }
    }
  }

  /** The limit falls during the search, so loads that once fitted may no longer. */
  private boolean fitsLimit() {
    stepsLeft -= loads.length;
    for (int worker = 0; worker < loads.length; worker++) {
      if (loads[worker] / problem.speeds[worker] >= limit) {
        return false;
      }
    }
    return true;
  }
}
