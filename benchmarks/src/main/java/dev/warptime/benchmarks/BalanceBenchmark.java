package dev.warptime.benchmarks;

import static dev.warptime.benchmarks.Scores.format;

import dev.warptime.balance.Assignment;
import dev.warptime.balance.LoadBalancer;
import dev.warptime.internal.text.Grid;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * The load balancer's first call in a fresh JVM, which is how a program that rebalances seldom
 * meets it.
 */
final class BalanceBenchmark {
  private BalanceBenchmark() {}

  static void report() throws IOException, InterruptedException {
    Grid grid =
        new Grid(
            "Slots, workers, speeds",
            List.of(
                "knapsack, ms",
                "efficiency",
                "contiguous, ms",
                "efficiency",
                "rebalance, ms",
                "moved",
                "by knapsack"));
    for (String problem :
        List.of(
            "40 8 equal",
            "256 8 equal",
            "3000 1000 equal",
            "100000 1000 equal",
            "100000 1000 mixed",
            "1000000 10000 equal")) {
      double[] figures = FreshJvm.medians(3, BalanceBenchmark.class, problem.split(" "));
      grid.add(
          0,
          problem,
          List.of(
              format(figures[0], 0),
              format(figures[1], 4),
              format(figures[2], 0),
              format(figures[3], 4),
              format(figures[4], 0),
              format(figures[5], 0),
              format(figures[6], 0)));
    }
    grid.render().forEach(System.out::println);
  }

  /** Costs are log-normal, as those of boxes of particles tend to be. */
  public static void main(String[] arguments) {
    Random random = new Random(1);
    long[] costs = new long[Integer.parseInt(arguments[0])];
    Arrays.setAll(costs, unused -> (long) (1e6 * Math.exp(random.nextGaussian() / 2)));
    double[] speeds = new double[Integer.parseInt(arguments[1])];
    Arrays.setAll(speeds, unused -> arguments[2].equals("equal") ? 1 : 1 + random.nextDouble());

    long start = System.nanoTime();
    Assignment knapsack = LoadBalancer.knapsack(costs, speeds);
    long middle = System.nanoTime();
    Assignment contiguous = LoadBalancer.contiguous(costs, speeds);
    long end = System.nanoTime();

    // The first slot turns hot: it gains five times a typical cost.
    costs[0] += 5_000_000;
    Assignment current = knapsack.withCosts(costs);
    long rebalanceStart = System.nanoTime();
    Assignment rebalanced = LoadBalancer.rebalance(current);
    long rebalanceNanos = System.nanoTime() - rebalanceStart;
    System.out.println(
        (middle - start) / 1e6
            + " "
            + knapsack.efficiency()
            + " "
            + (end - middle) / 1e6
            + " "
            + contiguous.efficiency()
            + " "
            + rebalanceNanos / 1e6
            + " "
            + moves(current, rebalanced, costs.length)
            + " "
            + moves(current, LoadBalancer.knapsack(costs, speeds), costs.length));
  }

  private static long moves(Assignment from, Assignment to, int slots) {
    return IntStream.range(0, slots)
        .filter(slot -> from.workerOf(slot) != to.workerOf(slot))
        .count();
  }
}
