package dev.warptime;

import static com.google.common.truth.Truth.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.warptime.profile.Costs;
import dev.warptime.profile.Metric;
import dev.warptime.profile.Row;
import dev.warptime.spi.Command;
import dev.warptime.spi.Device;
import dev.warptime.spi.Event;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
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

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 4})
  void oneWildTimestampCondemnsNoOther(int wildStep) {
    AtomicLong error = new AtomicLong();
    SimulatedDevice gpu = attachWithClock(host -> host + 1000 * MS + error.get());
    for (int step = 0; step < 12; step++) {
      error.set(step == wildStep ? -900 * MS : 0);
      gpu.command("kernel:k", 0, 10 * MS).run();
      Profiler.flush();
    }

    assertThat(row("kernel:k").deviceBusyNanos()).isEqualTo(120 * MS);
  }

  /** A device on the real clock, whose work is over as soon as it is enqueued. */
  private static class InstantDevice implements Device {
    private final double nanosPerUnit;

    InstantDevice(double nanosPerUnit) {
      this.nanosPerUnit = nanosPerUnit;
    }

    @Override
    public void await() {}

    @Override
    public Event fence() {
      return work(0);
    }

    Event work(long nanos) {
      long start = (long) (System.nanoTime() / nanosPerUnit);
      Uninterruptibles.sleepUninterruptibly(Duration.ofNanos(nanos));
      return new Ended(start, start + (long) (nanos / nanosPerUnit));
    }
  }

  private record Ended(long startNanos, long endNanos) implements Event {
    @Override
    public long queuedNanos() {
      return startNanos;
    }

    @Override
    public boolean hasEnded() {
      return true;
    }

    @Override
    public void await() {}

    @Override
    public void release() {}
  }

  private Row oneCommandOn(InstantDevice gpu) {
    Profiler.reset();
    attach("gpu", gpu);
    long start = DeviceCalls.now();
    DeviceCalls.enqueued(gpu, new Command("kernel:k", 0), gpu.work(5 * MS), start, false);
    return row("kernel:k");
  }

  @Test
  void aWrongRateIsFoundEvenInAProgramOfOneCommand() {
    assertThat(oneCommandOn(new InstantDevice(10)).has(Metric.DEVICE_BUSY)).isFalse();
    assertThatNotes().contains("its clock runs slower");
  }

  @ParameterizedTest
  @ValueSource(doubles = {1, 125.0 / 3})
  void aDriverThatMayCountTicksIsCorrectedOnlyIfItDoes(double tick) {
    Row row =
        oneCommandOn(
            new InstantDevice(tick) {
              @Override
              public double suspectedTickNanos() {
                return 125.0 / 3;
              }
            });

    assertThat(row.deviceBusyNanos()).isWithin(100).of(5 * MS);
    assertThat(Profiler.snapshot().notes())
        .containsExactlyElementsIn(
            tick == 1
                ? List.of()
                : List.of(
                    "The driver of device \"gpu\" gives its times in ticks of 41.67 ns, so Warptime has corrected them."));
  }
}
