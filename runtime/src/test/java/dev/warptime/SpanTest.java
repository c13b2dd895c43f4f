package dev.warptime;

import static com.google.common.truth.Truth.assertThat;

import dev.warptime.internal.device.Backlog;
import dev.warptime.profile.Costs;
import dev.warptime.profile.Metric;
import java.util.List;
import org.junit.jupiter.api.Test;

class SpanTest extends RecordingFixture {

  private static long span(String name) {
    Profiler.flush();
    assertThat(row(name).has(Metric.DEVICE_SPAN)).isTrue();
    return row(name).deviceSpanNanos();
  }

  private static void assertNoSpan(String name) {
    Profiler.flush();
    assertThat(row(name).has(Metric.DEVICE_SPAN)).isFalse();
  }

  @Test
  void itIsTheCallsOwnWorkAndTheHostNeverWaits() {
    SimulatedDevice gpu = attachSimulated("gpu");
    gpu.enqueue(1000);
    call(a.withDeviceTime(), work(5), () -> gpu.enqueue(70));

    assertRow(row("a"), 1, 5, 5);
    assertThat(row("a").has(Metric.DEVICE_SPAN)).isFalse();
    assertThatNotes().contains("1 of the 1 results from device \"gpu\" had not arrived");
    assertThat(gpu.waits.get()).isEqualTo(0);
    assertThat(span("a")).isEqualTo(70);
    assertThat(row("a").estimated()).isFalse();
    assertThat(gpu.liveEvents.get()).isEqualTo(0);
    assertThatNotes().isEmpty();
  }

  @Test
  void callersIncludeTheirCalleesSpansOnce() {
    SimulatedDevice gpu = attachSimulated("gpu");
    Runnable inner = calling(c.withDeviceTime(), () -> gpu.enqueue(10));
    call(a, calling(b.withDeviceTime(), () -> gpu.enqueue(100), inner), inner);

    assertThat(List.of(span("a"), span("b"), span("c"))).containsExactly(120L, 110L, 20L).inOrder();
  }

  @Test
  void aCalleeOnAnotherDeviceAddsToItsCaller() {
    SimulatedDevice first = attachSimulated("first");
    SimulatedDevice second = attachSimulated("second");
    call(
        a.withDeviceTime().withDevice("first"),
        () -> first.enqueue(100),
        calling(b.withDeviceTime().withDevice("second"), () -> second.enqueue(7)));

    assertThat(span("a")).isEqualTo(107);
  }

  @Test
  void inRecursionOnlyTheOutermostSpanCounts() {
    SimulatedDevice gpu = attachSimulated("gpu");
    NamedTimer spanned = a.withDeviceTime();
    call(spanned, () -> gpu.enqueue(100), calling(b, calling(spanned, () -> gpu.enqueue(10))));

    assertThat(List.of(span("a"), span("b"))).containsExactly(110L, 10L).inOrder();
  }

  @Test
  void overSeveralDevicesItIsTheLongest() {
    SimulatedDevice busy = attachSimulated("busy");
    attachSimulated("idle");
    call(a.withDeviceTime(), () -> busy.enqueue(100), busy::await);

    assertThat(span("a")).isEqualTo(100);
  }

  @Test
  void itIsAbsentIfOneOfTheDevicesCannotTell() {
    SimulatedDevice gpu = attachSimulated("gpu");
    attach("cuda", () -> {});
    call(a.withDeviceTime(), () -> gpu.enqueue(100));

    assertNoSpan("a");
    assertThat(gpu.liveEvents.get()).isEqualTo(0);
    assertThatNotes().contains("on device \"cuda\", it can only be waited for");
  }

  @Test
  void aSumThatLacksSomeCallsIsMarked() {
    call(a.withDeviceTime());
    SimulatedDevice gpu = attachSimulated("gpu");
    call(a.withDeviceTime(), () -> gpu.enqueue(100));

    assertThat(span("a")).isEqualTo(100);
    assertThat(row("a").estimated(Metric.DEVICE_SPAN)).isTrue();
    assertThat(row("a").get(Metric.MISSED_SPANS)).isEqualTo(1);
  }

  @Test
  void reversedTimestampsAreRejected() {
    SimulatedDevice gpu =
        new SimulatedDevice(clock) {
          @Override
          long stamp(long hostNanos) {
            return CLOCK_OFFSET - hostNanos;
          }
        };
    attach("gpu", gpu);
    call(a.withDeviceTime(), () -> gpu.enqueue(100));

    assertNoSpan("a");
    assertThatNotes().contains("an end before the start");
  }

  @Test
  void resultsAreCollectedAsTheProgramRuns() {
    SimulatedDevice gpu = attachSimulated("gpu");
    for (int i = 0; i < 10_000; i++) {
      call(a.withDeviceTime(), () -> gpu.enqueue(1), work(1));
    }

    assertThat(gpu.liveEvents.get()).isAtMost(2 * 64);
    assertThat(gpu.waits.get()).isEqualTo(0);
  }

  @Test
  void aStalledDeviceFillsTheLimitAndTheRestAreCounted() {
    SimulatedDevice gpu = attachSimulated("gpu");
    for (int i = 0; i < Backlog.MAX_PENDING + 10; i++) {
      call(a.withDeviceTime(), () -> gpu.enqueue(1));
    }

    assertThat(gpu.liveEvents.get()).isEqualTo(2 * Backlog.MAX_PENDING);
    assertThat(span("a")).isEqualTo(Backlog.MAX_PENDING + 10);
    assertThat(row("a").estimated(Metric.DEVICE_SPAN)).isTrue();
    assertThatNotes().contains("which is the limit. This happened 10 times.");
  }

  @Test
  void aDeviceThatWasOnlyPassedIsHeldUntilItsResultIsIn() {
    SimulatedDevice gpu = new SimulatedDevice(clock);
    within(a.withDeviceTime().openOn(List.of(gpu)), () -> gpu.enqueue(100));

    assertThat(gpu.references.get()).isEqualTo(1);
    assertThat(span("a")).isEqualTo(100);
    assertThat(gpu.references.get()).isEqualTo(0);
  }

  @Test
  void closeCollectsAndReleasesEvenOnAnInterruptedThread() {
    SimulatedDevice gpu = new SimulatedDevice(clock);
    Attachment attachment = attach("gpu", gpu);
    Scope scope = a.withDeviceTime().open();
    scope.chargeTo(1);
    within(scope, () -> gpu.enqueue(100));
    Thread.currentThread().interrupt();
    attachment.close();

    assertThat(Thread.interrupted()).isTrue();
    assertThat(row("a").deviceSpanNanos()).isEqualTo(100);
    assertThat(Profiler.snapshot().costs("a"))
        .isEqualTo(new Costs(Costs.Source.DEVICE_SPAN, new long[] {0, 100}));
    assertThat(List.of(gpu.references.get(), gpu.liveEvents.get())).containsExactly(0, 0);
  }

  @Test
  void aCalleeOnMoreDevicesThanItsCallerIsIncluded() {
    attachSimulated("first");
    SimulatedDevice second = attachSimulated("second");
    call(
        a.withDeviceTime().withDevice("first"),
        calling(b.withDeviceTime(), () -> second.enqueue(7)));

    assertThat(span("a")).isEqualTo(7);
  }

  @Test
  void aSpanLostWithAnUnstoppedCallIsMissedByItsCallers() {
    attachSimulated("gpu");
    call(a, b.withDeviceTime()::start);

    assertThat(row("a").get(Metric.MISSED_SPANS)).isEqualTo(1);
  }
}
