package dev.warptime.balance;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.collect.Range;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class LoadBalancerTest {
  private final Random random = new Random(1);

  private long[] randomCosts(int slots) {
    long floor = random.nextBoolean() ? 0 : 500;
    return random.longs(slots, floor, floor + (random.nextBoolean() ? 20 : 1000)).toArray();
  }

  private double[] randomSpeeds(int workers) {
    boolean equal = random.nextBoolean();
    return IntStream.range(0, workers)
        .mapToDouble(w -> equal ? 1 : 1 + random.nextInt(4))
        .toArray();
  }

  /**
   * Tries every assignment, or with {@code inOrder} every one that gives each worker a single run.
   */
  private static double optimum(
      long[] costs, double[] speeds, long[] loads, int slot, int firstWorker, boolean inOrder) {
    if (slot == costs.length) {
      return IntStream.range(0, loads.length)
          .mapToDouble(w -> loads[w] / speeds[w])
          .max()
          .orElseThrow();
    }
    double best = Double.MAX_VALUE;
    for (int worker = firstWorker; worker < loads.length; worker++) {
      loads[worker] += costs[slot];
      best = Math.min(best, optimum(costs, speeds, loads, slot + 1, inOrder ? worker : 0, inOrder));
      loads[worker] -= costs[slot];
    }
    return best;
  }

  @Test
  void knapsackIsWithinTwoPercentOfTheOptimum() {
    for (int trial = 0; trial < 300; trial++) {
      double[] speeds = randomSpeeds(2 + random.nextInt(3));
      long[] costs = randomCosts(1 + random.nextInt(24 / speeds.length + 2));

      assertThat(LoadBalancer.knapsack(costs, speeds).longestTime())
          .isAtMost(1.02 * optimum(costs, speeds, new long[speeds.length], 0, 0, false));
    }
  }

  @Test
  void knapsackIsNeverWorseThanGreedyAndTradingOftenHelps() {
    int improved = 0;
    for (int trial = 0; trial < 200; trial++) {
      long[] costs = randomCosts(41 + random.nextInt(300));
      int workers = 2 + random.nextInt(40);
      PriorityQueue<Long> greedy = new PriorityQueue<>(Collections.nCopies(workers, 0L));
      Arrays.stream(costs)
          .boxed()
          .sorted(Comparator.reverseOrder())
          .forEach(cost -> greedy.add(greedy.remove() + cost));
      double greedyTime = Collections.max(greedy).doubleValue();

      double time = LoadBalancer.knapsack(costs, workers).longestTime();
      assertThat(time).isAtMost(greedyTime);
      improved += time < greedyTime ? 1 : 0;
    }
    assertThat(improved).isGreaterThan(50);
  }

  @Test
  void contiguousIsTheBestSplitIntoRuns() {
    for (int trial = 0; trial < 300; trial++) {
      double[] speeds = randomSpeeds(1 + random.nextInt(4));
      long[] costs = randomCosts(random.nextInt(14));
      Assignment split = LoadBalancer.contiguous(costs, speeds);

      assertThat(IntStream.range(0, costs.length).mapToObj(split::workerOf).toList()).isInOrder();
      assertThat(split.longestTime())
          .isWithin(1e-9)
          .of(optimum(costs, speeds, new long[speeds.length], 0, 0, true));
    }
  }

  @Test
  void efficiencyIsMeanLoadOverMaximumAllowingForSpeed() {
    long[] costs = {30, 10};

    assertThat(Assignment.of(costs, 2, new int[] {0, 1}).efficiency())
        .isWithin(1e-12)
        .of(20.0 / 30);
    assertThat(LoadBalancer.knapsack(costs, new double[] {1, 3}).efficiency()).isEqualTo(1.0);
    assertThat(LoadBalancer.knapsack(costs, 4).efficiency()).isWithin(1e-12).of(10.0 / 30);
    assertThat(LoadBalancer.knapsack(new long[0], 3).efficiency()).isEqualTo(1.0);
  }

  @Test
  void slotsThatCostNothingAreSpreadOut() {
    Assignment assignment = LoadBalancer.knapsack(new long[4], 2);

    assertThat(IntStream.range(0, 4).mapToObj(assignment::workerOf)).containsExactly(0, 0, 1, 1);
  }

  private static List<Integer> counts(Assignment assignment) {
    int[] counts = new int[assignment.problem.speeds.length];
    Arrays.stream(assignment.workers()).forEach(worker -> counts[worker]++);
    return Arrays.stream(counts).boxed().toList();
  }

  @Test
  void amongEquallyFastAssignmentsTheSlotsAreSpreadEvenly() {
    long[] fewFull = LongStream.range(0, 64).map(slot -> slot < 8 ? 1000 + slot : 0).toArray();
    long[] lastFull = LongStream.range(0, 64).map(slot -> slot < 60 ? 0 : 100).toArray();
    long[] oneHot = LongStream.range(0, 57).map(slot -> slot == 0 ? 1000 : 1).toArray();
    long[] thirteen = LongStream.range(0, 13).map(slot -> 100).toArray();

    assertThat(counts(LoadBalancer.knapsack(fewFull, 8))).isEqualTo(Collections.nCopies(8, 8));
    assertThat(counts(LoadBalancer.contiguous(new long[64], 8)))
        .isEqualTo(Collections.nCopies(8, 8));
    assertThat(counts(LoadBalancer.contiguous(oneHot, 8))).containsExactly(1, 8, 8, 8, 8, 8, 8, 8);
    assertThat(Collections.max(counts(LoadBalancer.contiguous(lastFull, 8)))).isEqualTo(13);
    assertThat(counts(LoadBalancer.contiguous(thirteen, 12))).doesNotContain(0);
    assertThat(counts(LoadBalancer.knapsack(new long[8], new double[] {1, 3})))
        .containsExactly(2, 6)
        .inOrder();
  }

  @Test
  void noWorkerIsLeftEmptyAndNoSlotCouldGoToALessCrowdedOneForFree() {
    for (int trial = 0; trial < 300; trial++) {
      int workers = 2 + random.nextInt(12);
      long[] costs = randomCosts(workers + 41 + random.nextInt(60));
      int emptyPercent = random.nextInt(101);
      Arrays.setAll(costs, slot -> random.nextInt(100) < emptyPercent ? 0 : costs[slot]);
      Assignment packed = LoadBalancer.knapsack(costs, workers);
      List<Integer> counts = counts(packed);

      assertThat(counts(LoadBalancer.contiguous(costs, workers))).doesNotContain(0);
      assertThat(counts).doesNotContain(0);
      for (int slot = 0; slot < costs.length; slot++) {
        if (costs[slot] == 0) {
          assertThat(counts.get(packed.workerOf(slot))).isAtMost(Collections.min(counts) + 1);
        }
      }
    }
  }

  private static long moves(Assignment from, Assignment to) {
    return IntStream.range(0, from.problem.costs.length)
        .filter(slot -> from.workerOf(slot) != to.workerOf(slot))
        .count();
  }

  @Test
  void oneHotBoxMovesAFewOthers() {
    for (int trial = 0; trial < 50; trial++) {
      long[] costs = random.longs(256, 900, 1100).toArray();
      Assignment even = LoadBalancer.knapsack(costs, 8);
      costs[random.nextInt(256)] *= 6;
      Assignment current = even.withCosts(costs);

      Assignment proposed = LoadBalancer.rebalance(current);

      assertThat(moves(current, proposed)).isIn(Range.closed(3L, 5L));
      assertThat(proposed.efficiency()).isAtLeast(0.98);
    }
  }

  @Test
  void twoBoxesTooLargeForAnyGapArePartedWithoutStirringTheRest() {
    long[] costs = LongStream.range(0, 256).map(box -> box < 2 ? 30 : 1).toArray();
    Assignment current =
        Assignment.of(costs, 8, IntStream.range(0, 256).map(box -> box / 32).toArray());

    Assignment proposed = LoadBalancer.rebalance(current);

    // Each of the two has room for 10 beside it, where there were 30 and 32.
    assertThat(proposed.longestTime()).isEqualTo(40.0);
    assertThat(moves(current, proposed)).isEqualTo(1 + 20 + 22);
  }

  @Test
  void rebalancingIsNearlyAsFastAsKnapsackAndMakesNoNeedlessMove() {
    long moved = 0;
    long movedByKnapsack = 0;
    for (int trial = 0; trial < 400; trial++) {
      double[] speeds = randomSpeeds(1 + random.nextInt(12));
      long[] costs = randomCosts(random.nextBoolean() ? random.nextInt(12) : 41 + trial);
      int used = random.nextInt(4) == 0 ? 1 + random.nextInt(speeds.length) : speeds.length;
      Assignment current =
          Assignment.of(costs, speeds, random.ints(costs.length, 0, used).toArray());
      Assignment packed = LoadBalancer.knapsack(costs, speeds);
      double limit = 1.02 * packed.longestTime();

      Assignment proposed = LoadBalancer.rebalance(current);

      assertThat(proposed.longestTime()).isAtMost(Math.min(limit, current.longestTime()));
      assertThat(LoadBalancer.rebalance(current).workers()).isEqualTo(proposed.workers());
      assertThat(LoadBalancer.rebalance(proposed)).isSameInstanceAs(proposed);
      for (int slot = 0; slot < costs.length; slot++) {
        int home = current.workerOf(slot);
        if (proposed.workerOf(slot) != home) {
          assertThat((proposed.loadOf(home) + costs[slot]) / speeds[home]).isAtLeast(limit);
        }
      }
      moved += moves(current, proposed);
      movedByKnapsack += moves(current, packed);
    }
    assertThat(moved).isLessThan(movedByKnapsack / 3);
  }

  @Test
  void onlyAGainAboveATenthIsWorthRebalancingFor() {
    Assignment perfect = LoadBalancer.knapsack(new long[] {1, 1}, 2);
    int[] oneEach = {0, 1};

    assertThat(
            LoadBalancer.shouldRebalance(Assignment.of(new long[] {109, 91}, 2, oneEach), perfect))
        .isFalse();
    assertThat(
            LoadBalancer.shouldRebalance(Assignment.of(new long[] {111, 89}, 2, oneEach), perfect))
        .isTrue();
  }

  private static void assertRefused(String message, Runnable call) {
    assertThat(assertThrows(IllegalArgumentException.class, call::run))
        .hasMessageThat()
        .contains(message);
  }

  @Test
  void badInputIsRefusedWithItsCause() {
    assertRefused(
        "Slot 1 has the negative cost -5", () -> LoadBalancer.knapsack(new long[] {1, -5}, 2));
    assertRefused("workers, not 0", () -> LoadBalancer.knapsack(new long[] {1}, 0));
    assertRefused(
        "workers, not 2147483647",
        () -> LoadBalancer.contiguous(new long[] {1}, Integer.MAX_VALUE));
    assertRefused(
        "Worker 1 has the speed NaN",
        () -> LoadBalancer.contiguous(new long[] {1}, new double[] {1, Double.NaN}));
    assertRefused(
        "more than a long", () -> LoadBalancer.knapsack(new long[] {Long.MAX_VALUE, 1}, 2));
    assertRefused("Slot 0 has worker 2", () -> Assignment.of(new long[] {1}, 2, new int[] {2}));
  }
}
