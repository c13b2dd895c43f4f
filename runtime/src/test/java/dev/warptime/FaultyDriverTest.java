package dev.warptime;

import static com.google.common.truth.Truth.assertThat;

import dev.warptime.profile.Costs;
import dev.warptime.profile.Metric;
import dev.warptime.spi.Event;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Replays faults that real drivers are reported to have. */
class FaultyDriverTest extends RecordingFixture {
  private static final long MS = 1_000_000;

  private SimulatedDevice attachWithClock(LongUnaryOperator stamps) {
    SimulatedDevice gpu =
        new SimulatedDevice(clock) {
          @Override
          long stamp(long hostNanos) {
            return stamps.applyAsLong(hostNanos);
          }
        };
    attach("gpu", gpu);
    return gpu;
  }

  private void runSteps(SimulatedDevice gpu) {
    for (int step = 0; step < 5; step++) {
      Scope scope = a.withDeviceTime().open();
      scope.chargeTo(0);
      within(scope, gpu.command("kernel:k", 0, 10 * MS));
      Profiler.flush();
    }
  }

  private static void assertNoDeviceTime() {
    assertThat(row("a").has(Metric.DEVICE_SPAN)).isFalse();
    assertThat(row("a").has(Metric.DEVICE_BUSY)).isFalse();
    assertThat(row("kernel:k").calls()).isEqualTo(5);
    assertThat(row("kernel:k").get(Metric.MISSED_COMMANDS)).isEqualTo(5);
    assertThat(Profiler.snapshot().devices().get(0).busyNanos()).isEqualTo(0);
    assertThat(Profiler.snapshot().costs("a").source()).isEqualTo(Costs.Source.HOST);
  }

  @Test
  void timestampsOfZero() {
    runSteps(attachWithClock(host -> 0));

    assertNoDeviceTime();
    assertThatNotes()
        .contains(
            "A command has no device time: the driver of device \"gpu\" gave a timestamp of zero. This happened 5 times.");
  }

  @Test
  void anEndBeforeTheStart() {
    runSteps(attachWithClock(host -> 1000 * MS - host));

    assertNoDeviceTime();
    assertThatNotes().contains("gave an end before the start");
  }

  @Test
  void aDurationLongerThanTheHostWaited() {
    runSteps(attachWithClock(host -> 1000 * host));

    assertNoDeviceTime();
    assertThatNotes().contains("gave a duration longer than the host had waited");
  }

  @Test
  void aClock42TimesTooSlowVoidsEvenTheEarlierFigures() {
    runSteps(attachWithClock(host -> MS + host / 42));

    assertNoDeviceTime();
    assertThatNotes()
        .contains(
            "Commands on device \"gpu\" have no times, because its clock runs slower than the host's");
  }

  @Test
  void aClockThatDriftsALittleIsTrusted() {
    runSteps(attachWithClock(host -> host + host / 1000));

    assertThat(row("kernel:k").deviceBusyNanos()).isWithin(5).of(50_050_000);
    assertThat(row("a").estimated()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void fencesStampedBeforeEarlierWorkEndsVoidSpansButNotCommands(boolean faulty) {
    AtomicInteger probes = new AtomicInteger();
    SimulatedDevice gpu =
        new SimulatedDevice(clock) {
          @Override
          public Event probe() {
            probes.incrementAndGet();
            return launch(1000);
          }

          @Override
          public Event fence() {
            return faulty ? new SimulatedDevice(clock).fence() : super.fence();
          }
        };
    attach("gpu", gpu);
    runSteps(gpu);

    assertThat(probes.get()).isEqualTo(1);
    assertThat(row("a").deviceBusyNanos()).isEqualTo(50 * MS);
    assertThat(row("a").has(Metric.DEVICE_SPAN)).isEqualTo(!faulty);
    assertThat(
            Profiler.snapshot()
                .notes()
                .toString()
                .contains("stamps a fence before earlier work has ended"))
        .isEqualTo(faulty);
  }
}
