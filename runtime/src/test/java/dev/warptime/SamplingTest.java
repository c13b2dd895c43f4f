package dev.warptime;

import static com.google.common.truth.Truth.assertThat;

import com.google.common.collect.Range;
import dev.warptime.profile.Metric;
import dev.warptime.profile.Profile;
import dev.warptime.profile.Row;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SamplingTest extends RecordingFixture {
  private static final int CALLS = 64_000;

  private static void repeat(int times, Runnable body) {
    for (int i = 0; i < times; i++) {
      body.run();
    }
  }

  @Test
  void everyCallCountsButFewReadClocksOrWait() {
    SimulatedDevice gpu = attachSimulated("gpu");
    repeat(
        CALLS,
        calling(a, work(1), calling(b.withSync().withSample(64), work(10), calling(c, work(2)))));

    assertRow(row("a"), CALLS, 13 * CALLS, CALLS);
    assertRow(row("b"), CALLS, 12 * CALLS, 10 * CALLS);
    assertThat(gpu.waits.get() / 2).isWithin(200).of(CALLS / 64);
    assertThat(treeOutline()).containsExactly("a", " b", "  c").inOrder();
    assertThat(row("b").estimated(Metric.INCLUSIVE)).isTrue();
    assertThat(row("a").estimated(Metric.EXCLUSIVE)).isTrue();
    assertThat(row("a").estimated(Metric.INCLUSIVE)).isFalse();
    assertThat(row("c").estimated()).isFalse();
  }

  @Test
  void aProgramsOwnPeriodDoesNotBiasTheEstimate() {
    NamedTimer sampled = a.withSample(8);
    for (int i = 0; i < 10 * CALLS; i++) {
      call(sampled, work(i % 8 == 0 ? 90 : 10));
    }

    assertThat(row("a").inclusiveNanos()).isWithin(10 * CALLS).of(200 * CALLS);
  }

  @Test
  void aColdFirstCallStandsOnlyForItself() {
    NamedTimer sampled = a.withSample(64);
    call(sampled, work(1_000_000));
    repeat(100, calling(sampled, work(10)));

    assertRow(row("a"), 101, 1_001_000, 1_001_000);
  }

  @Test
  void estimatesAreNeverNegative() {
    NamedTimer sampled = b.withSample(1_000_000);
    repeat(2, calling(a, calling(sampled, work(1000))));
    repeat(10, calling(a, calling(sampled, work(1))));

    assertThat(row("a").exclusiveNanos()).isAtLeast(0);
    assertThat(row("a").inclusiveNanos()).isEqualTo(2010);
  }

  @Test
  void recursionIsEstimatedByOutermostCalls() {
    NamedTimer sampled = a.withSample(16);
    repeat(1000, calling(sampled, work(1), calling(sampled, work(10))));

    assertRow(row("a"), 2000, 11_000, 11_000);
  }

  @Test
  void spansAreScaledToAllCallsAndCalleesAreNotAddedTwice() {
    SimulatedDevice gpu = attachSimulated("gpu");
    repeat(
        1000,
        calling(
            a.withDeviceTime().withSample(16), calling(b.withDeviceTime(), () -> gpu.enqueue(10))));
    Profiler.flush();

    assertThat(row("a").deviceSpanNanos()).isEqualTo(10_000);
    assertThat(row("a").estimated(Metric.DEVICE_SPAN)).isTrue();
    assertThat(row("b").deviceSpanNanos()).isEqualTo(10_000);
  }

  @Test
  void aSlowSecondCallDoesNotStandForAThousand() {
    for (int i = 0; i < 200; i++) {
      call(a.withSample(1000), work(i == 1 ? 1_000_000 : 10));
    }

    assertRow(row("a"), 200, 1_001_990, 1_001_990);
  }

  @Test
  void aBusySampledTimerKeepsItsPlaceItsFailuresAndItsCallees() {
    NamedTimer sampled = a.withSample(64);
    for (int i = 0; i < CALLS; i++) {
      Scope scope = sampled.open();
      if (i % 100 == 0) {
        scope.fail();
      }
      within(scope, work(10), calling(b, work(1)));
    }
    call(a, work(10), calling(b, work(1)));

    assertRow(row("a"), CALLS + 1, 11L * (CALLS + 1), 10L * (CALLS + 1));
    assertThat(row("a").failures()).isEqualTo(CALLS / 100);
    assertThat(treeOutline()).containsExactly("a", " b").inOrder();
  }

  @Test
  void everySlotGetsItsShareThoughFewCallsAreTimed() {
    NamedTimer sampled = a.withSample(16);
    for (int call = 0; call < 320; call++) {
      Scope scope = sampled.open();
      scope.chargeTo(call % 32);
      within(scope, work(100));
    }

    assertThat(Profiler.snapshot().costs("a").toArray())
        .asList()
        .containsExactlyElementsIn(Collections.nCopies(32, 1000L));
  }

  @Test
  void timeToCompletionOfAnUntimedCallIsAMarkedEstimate() {
    for (int call = 0; call < 300; call++) {
      Scope scope = a.withSample(16).open();
      clock.advance(100);
      assertThat(scope.untilComplete(CompletableFuture.completedStage(call))).isNotNull();
      scope.close();
    }

    Row completions = Profiler.snapshot().completions().get(0);
    assertThat(completions.inclusiveNanos()).isEqualTo(30_000);
    assertThat(completions.estimated()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "500, 25000000",
    "500, 6000000",
    "500, 400000",
    "50, 100000",
    "20000, 30000000",
    "3, 2000"
  })
  void aFewSlowCallsAreInTheTotalAndTheMaximum(int oneIn, long slowNanos) {
    NamedTimer sampled = a.withSample(64);
    Random random = new Random(1);
    long truth = 0;
    b.start();
    for (int i = 0; i < 400_000; i++) {
      long nanos = random.nextInt(oneIn) == 0 ? slowNanos : 50 + random.nextInt(20);
      truth += nanos;
      call(sampled, work(nanos));
      clock.advance(30);
    }
    b.stop();

    assertThat(row("a").inclusiveNanos()).isWithin(truth / 10).of(truth);
    assertThat(row("a").get(Metric.MAX))
        .isAtLeast(slowNanos > 5_000_000 ? slowNanos * 95 / 100 : 50);
    assertThat(clock.reads()).isLessThan(400_000 / 8);
  }

  @Test
  void aSampledTimerLiesBetweenItsCallerAndItsCallee() {
    NamedTimer sampled = b.withSample(64);
    a.start();
    for (int i = 1; i <= 10_000; i++) {
      call(sampled, i % 500 == 0 ? calling(c, work(300_000)) : work(1));
    }
    a.stop();

    assertThat(row("b").inclusiveNanos())
        .isIn(Range.closed(row("c").inclusiveNanos(), row("a").inclusiveNanos()));
  }

  @Test
  void slotsKeepTheirOwnCosts() {
    for (int call = 0; call < 4000; call++) {
      Scope scope = a.withSample(16).open();
      scope.chargeTo(call % 4);
      within(scope, work(call % 4 == 0 ? 2000 : 100));
    }

    assertThat(Profiler.snapshot().costs("a").toArray())
        .isEqualTo(new long[] {2_000_000, 100_000, 100_000, 100_000});
  }

  @Test
  void aStretchHasItsOwnSlowCallThoughAnEarlierOneWasSlower() {
    Runnable quickCalls = () -> repeat(5000, calling(a.withSample(1000), work(50)));
    quickCalls.run();
    call(a.withSample(1000), work(20_000_000));
    Profile before = Profiler.snapshot();
    quickCalls.run();
    call(a.withSample(1000), work(6_000_000));
    quickCalls.run();

    Row stretch = Profiler.snapshot().since(before).row("a");
    assertThat(stretch.maxNanos()).isWithin(300_000).of(6_000_000);
    assertThat(stretch.percentileNanos(99)).isWithin(1).of(50);
  }

  @Test
  void aFewSlowKernelsAreInASampledSpanAndASampledWait() {
    SimulatedDevice gpu = attachSimulated("gpu");
    for (NamedTimer timer : List.of(a.withDeviceTime(), b.withSync())) {
      for (int i = 0; i < 2000; i++) {
        call(timer.withSample(64), gpu.command("kernel:k", 0, i % 200 == 150 ? 10_000_000 : 1000));
      }
      Profiler.flush();
    }

    assertThat(row("a").deviceSpanNanos()).isEqualTo(101_990_000);
    assertThat(row("b").inclusiveNanos()).isEqualTo(101_990_000);
    assertThat(row("b").maxNanos()).isEqualTo(10_000_000);
  }
}
