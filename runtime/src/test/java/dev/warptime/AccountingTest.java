package dev.warptime;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.warptime.profile.Costs;
import dev.warptime.profile.Metric;
import dev.warptime.profile.Row;
import dev.warptime.profile.ThreadTotal;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class AccountingTest extends RecordingFixture {

  @Test
  void exclusiveTimeIsInclusiveLessDirectCallees() {
    call(a, work(1), calling(b, work(10), calling(c, work(100))), work(2), calling(c, work(1000)));

    assertRow(row("a"), 1, 1113, 3);
    assertRow(row("b"), 1, 110, 10);
    assertRow(row("c"), 2, 1100, 1100);
    assertThat(treeOutline()).containsExactly("a", " b", "  c", " c").inOrder();
    assertRow(Profiler.snapshot().tree().at("a", "b", "c"), 1, 100, 100);
    assertRow(Profiler.snapshot().tree().at("a", "c"), 1, 1000, 1000);
    assertThatNotes().isEmpty();
  }

  @Test
  void aTimerThatIsBusyAtOnePlaceIsStillCountedApartAtAnother() {
    for (int i = 0; i < 3000; i++) {
      call(a, calling(c, work(1)));
    }
    call(b, calling(c, work(7)));
    call(a, calling(c, work(1), calling(c, work(2))));

    assertRow(Profiler.snapshot().tree().at("a", "c"), 3002, 3003, 3003);
    assertRow(Profiler.snapshot().tree().at("b", "c"), 1, 7, 7);
  }

  @Test
  void inRecursionEveryCallCountsAndOnlyTheOutermostAddsInclusiveTime() {
    call(a, work(1), calling(a, work(10), calling(a, work(100))), calling(a, work(1000)));

    assertRow(row("a"), 4, 1111, 1111);
    assertThat(row("a").minNanos()).isEqualTo(100);
    assertThat(row("a").maxNanos()).isEqualTo(1111);
    assertThat(treeOutline()).containsExactly("a");
  }

  @Test
  void mutualRecursionDoesNotGrowTheTree() {
    Runnable nest = calling(c, work(5));
    for (int i = 0; i < 200; i++) {
      nest = calling(a, work(1), calling(b, work(2), nest));
    }
    nest.run();

    assertThat(treeOutline()).containsExactly("a", " b", "  c").inOrder();
    assertRow(row("a"), 200, 605, 200);
    assertRow(row("b"), 200, 604, 400);
  }

  @Test
  void aCallThatThrowsIsTimedAndCountedAsAFailure() {
    call(a, work(1));
    assertThrows(
        IllegalStateException.class, () -> call(a, work(5), throwing(new IllegalStateException())));
    call(a, work(1));

    assertRow(row("a"), 3, 7, 7);
    assertThat(row("a").failures()).isEqualTo(1);
  }

  @Test
  void percentilesAreWithinOnePercentAndExtremesAreExact() {
    for (int i = 1; i <= 10_000; i++) {
      call(a, work(i * 1_001L));
    }

    Row row = row("a");
    assertThat(row.minNanos()).isEqualTo(1_001);
    assertThat(row.maxNanos()).isEqualTo(10_010_000);
    for (double percentile : new double[] {1, 50, 90, 99, 99.9}) {
      double exact = percentile * 100 * 1_001;
      assertThat((double) row.percentileNanos(percentile)).isWithin(exact / 100).of(exact);
    }
  }

  @Test
  void aCallOfHoursIsCountedLikeAnyOther() {
    for (int i = 0; i < 2000; i++) {
      call(a, work(10));
    }
    long hours = TimeUnit.HOURS.toNanos(5);
    call(a, work(hours));

    assertThat(row("a").durations().count()).isEqualTo(2001);
    assertThat((double) row("a").percentileNanos(99.99)).isWithin(hours / 100.0).of((double) hours);
  }

  @Test
  void startAndStopNestWithScopes() {
    a.start();
    call(b, work(5), c::start, work(7), c::stop);
    a.withSample(1).stop();

    assertRow(row("a"), 1, 12, 0);
    assertThat(treeOutline()).containsExactly("a", " b", "  c").inOrder();
    assertThatNotes().isEmpty();
  }

  @Test
  void figuresThatWereNotMeasuredAreAbsent() {
    call(a);

    assertThat(row("a").has(Metric.INCLUSIVE)).isTrue();
    assertThat(row("a").has(Metric.DEVICE_SPAN)).isFalse();
    assertThat(row("a").has(Metric.BLOCKED)).isFalse();
    assertThat(row("a").estimated()).isFalse();
  }

  @Test
  void threadsHaveTreesOfTheirOwnThatSumIntoOneRow() throws Exception {
    a.start();
    onAnotherThread(calling(b, work(10)));
    onAnotherThread(calling(b, work(20)));
    a.stop();

    assertThat(treeOutline()).containsExactly("a", "b");
    assertRow(row("a"), 1, 30, 30);
    assertRow(row("b"), 2, 30, 30);
    assertThat(Profiler.snapshot().threads()).contains(new ThreadTotal("worker", 2, 2, 30));
  }

  @Test
  void slotsAreChargedHostTime() {
    for (int slot : new int[] {2, 0, 2, -1}) {
      Scope scope = a.open();
      scope.chargeTo(slot);
      within(scope, work(10));
    }
    call(a, work(10));

    assertThat(Profiler.snapshot().costs("a"))
        .isEqualTo(new Costs(Costs.Source.HOST, new long[] {10, 0, 20}));
    assertRow(row("a"), 5, 50, 50);
    assertThatNotes().contains("cost slot outside 0 to 1048575");
  }
}
