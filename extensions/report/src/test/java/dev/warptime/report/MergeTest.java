package dev.warptime.report;

import static com.google.common.truth.Truth.assertThat;
import static dev.warptime.report.Samples.MS;
import static dev.warptime.report.Samples.awkward;
import static dev.warptime.report.Samples.flat;
import static dev.warptime.report.Samples.full;
import static dev.warptime.report.Samples.merged;
import static dev.warptime.report.Samples.timer;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.warptime.Profiler;
import dev.warptime.Scope;
import dev.warptime.profile.Costs;
import dev.warptime.profile.Metric;
import dev.warptime.profile.Note;
import dev.warptime.profile.Profile;
import dev.warptime.profile.Row;
import dev.warptime.profile.ThreadTotal;
import dev.warptime.profile.Timeline;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MergeTest {
  private static Spread spread(Report report, String name, Metric metric) {
    return report.spreads().stream()
        .filter(s -> s.name().equals(name) && s.metric() == metric)
        .findAny()
        .orElseThrow();
  }

  @Test
  void aRankThatNeverMadeTheCallCountsAsZeroAndOneThatCouldNotMeasureItIsLeftOut() {
    Report report =
        merged(
            flat(0, timer("a", 30).set(Metric.DEVICE_SPAN, 80)), flat(1, timer("a", 90)), flat(2));

    assertThat(spread(report, "a", Metric.INCLUSIVE))
        .isEqualTo(new Spread("a", false, Metric.INCLUSIVE, 3, 0, 120, 90, 1, false));
    assertThat(spread(report, "a", Metric.DEVICE_SPAN).meanNanos()).isEqualTo(40);
    assertThat(report.table(1)).containsMatch("(?m)^a +0 ns +40 ns +90 ns +2.25 +rank 1$");
    assertThat(report.table(1)).contains("a [measured on 2]");
  }

  @Test
  void percentilesAreThoseOfAllCallsTogether() {
    Random random = new Random(1);
    long[][] calls = new long[5][];
    Arrays.setAll(
        calls, rank -> random.longs(200L * (rank + 1), 1000, 1000L << (3 * rank + 1)).toArray());
    long[] all = Arrays.stream(calls).flatMapToLong(Arrays::stream).sorted().toArray();

    Row row =
        merged(
                IntStream.range(0, 5)
                    .mapToObj(rank -> flat(rank, timer("a", calls[rank])))
                    .toArray(Report[]::new))
            .profile()
            .row("a");

    assertThat(row).isEqualTo(timer("a", all).build());
    assertThat((double) row.percentileNanos(50)).isWithin(all[1499] / 100.0).of((double) all[1499]);
  }

  @Test
  void everyPartIsSummed() {
    Profile sum = merged(full(0), full(1)).profile();

    assertThat(sum.elapsedNanos()).isEqualTo(2000 * MS);
    assertThat(sum.tree().at("com.acme.Solver.step", "read").bytes()).isEqualTo(16_000_000);
    assertThat(sum.regions().get(0).rows().get(0).calls()).isEqualTo(4);
    assertThat(sum.threads().get(0)).isEqualTo(new ThreadTotal("main", 2, 4, 1200 * MS));
    assertThat(sum.costs("com.acme.Solver.push").toArray())
        .asList()
        .containsExactly(200L, 1200L, 400L);
    assertThat(sum.devices().get(0).busyNanos()).isEqualTo(1100 * MS);
    assertThat(sum.devices().get(0).commands()).isEqualTo(sum.commands());
    assertThat(sum.memory().total().allocations()).isEqualTo(4);
    assertThat(sum.completions().get(0).calls()).isEqualTo(2);
    assertThat(sum.countedNotes()).containsExactly(new Note("Something is doubtful.", 4));
  }

  @Test
  void mergingInStagesGivesTheSameAsAllAtOnce() {
    Report[] ranks = {
      full(0), flat(1, timer("com.acme.Solver.push", MS)), flat(3), full(2), awkward(4)
    };

    assertThat(merged(merged(ranks[0], ranks[1]), merged(ranks[2], ranks[3]), ranks[4]))
        .isEqualTo(merged(ranks));
    assertThat(merged(ranks[0])).isEqualTo(ranks[0]);
  }

  @Test
  void nothingCountsTwiceUnnoticed() {
    assertThrows(IllegalArgumentException.class, () -> merged(full(0), merged(full(0), full(1))));
    assertThat(merged(full(0), full(0)).table(1)).contains("copies of one run");
  }

  @Test
  void aMissingRankIsNamedUntilItIsAdded() {
    Report some = merged(flat(1), flat(3));

    assertThat(some.table(1)).contains("Missing ranks: 0, 2.");
    assertThat(merged(some, flat(0), flat(2)).warnings()).isEmpty();
  }

  @Test
  void aSumTooLargeToHoldIsAnEstimateAndNotNegative() {
    Row.Builder huge = timer("a", 1).set(Metric.CYCLES, Long.MAX_VALUE - 1);

    Row sum = merged(flat(0, huge), flat(1, huge)).profile().row("a");

    assertThat(sum.cycles()).isEqualTo(Long.MAX_VALUE);
    assertThat(sum.estimated(Metric.CYCLES)).isTrue();
  }

  @Test
  void timelinesPastTheLimitAreLeftOutAndThatIsSaid() {
    List<Timeline.Slice> slices = Collections.nCopies(400_000, new Timeline.Slice("a", 0, 1, null));
    Timeline timeline =
        new Timeline(List.of(new Timeline.Lane("main", Timeline.Kind.CALLS, slices)), 0, 0);

    Report report =
        merged(
            IntStream.range(0, 4)
                .mapToObj(rank -> Report.of(Samples.source(rank, timeline), flat(rank).profile()))
                .toArray(Report[]::new));

    assertThat(PlacedTimeline.in(report)).hasSize(2);
    assertThat(report.warnings().get(0)).startsWith("No timeline for 2 of the processes");
  }

  @Test
  void costsMeasuredInDifferentWaysAreNotSummed() {
    Profile p = flat(1).profile();
    Map<String, Costs> byHost =
        Map.of("com.acme.Solver.push", new Costs(Costs.Source.HOST, new long[] {5}));
    Profile other =
        Profile.builder(p.window()).tree(p.tree()).costs(byHost).memory(p.memory()).build();

    Profile sum = merged(full(0), Report.of(Samples.source(1, null), other)).profile();

    assertThat(sum.costs()).isEmpty();
    assertThat(String.join("\n", sum.notes())).contains("measured them in different ways");
  }

  @Test
  void randomProgramsAddUpWhenMergedWithTheirOpenCallsAndEstimates() {
    Random random = new Random(1);
    Merge merge = new Merge();
    Map<String, Long> expected = new TreeMap<>();
    for (int rank = 0; rank < 20; rank++) {
      Profiler.reset();
      Scope open = Profiler.timer("t0").open();
      IntStream.range(0, 200).forEach(i -> runRandomCall(random, 0));
      Profile profile = Profiler.snapshot();
      open.close();
      profile.rows().forEach(row -> expected.merge(row.name(), row.inclusiveNanos(), Long::sum));
      merge.add(Report.of(Samples.source(rank, null), profile));
    }

    Profile sum = merge.result().profile();
    assertThat(sum.rows().stream().collect(Collectors.toMap(Row::name, Row::inclusiveNanos)))
        .isEqualTo(expected);
    assertThat(sum.row("t0").get(Metric.OPEN_CALLS)).isEqualTo(20);
  }

  private static void runRandomCall(Random random, int depth) {
    int number = random.nextInt(5);
    Scope scope = Profiler.timer("t" + number).withSample(number == 4 ? 8 : 1).open();
    for (int callees = depth < 5 ? random.nextInt(3) : 0; callees > 0; callees--) {
      runRandomCall(random, depth + 1);
    }
    scope.close();
  }
}
