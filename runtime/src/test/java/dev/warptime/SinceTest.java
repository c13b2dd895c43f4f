package dev.warptime;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.warptime.profile.DeviceUse;
import dev.warptime.profile.MemoryUse;
import dev.warptime.profile.Profile;
import dev.warptime.profile.Row;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SinceTest extends RecordingFixture {

  @Test
  void holdsOnlyWhatCameAfter() {
    call(a, work(1));
    call(a, work(1_000_000));
    inRegion("init", calling(b, work(5))).run();
    c.stop();
    Profile earlier = Profiler.snapshot();
    call(a, work(10_000));
    call(a, work(20_000), calling(c, work(1)));

    Profile step = Profiler.snapshot().since(earlier);

    assertThat(step.rows().stream().map(Row::name)).containsExactly("a", "c");
    assertRow(step.row("a"), 2, 30_001, 30_000);
    assertThat(step.row("a").minNanos()).isWithin(100).of(10_000);
    assertThat(step.row("a").maxNanos()).isWithin(200).of(20_001);
    assertThat(step.row("a").percentileNanos(50)).isWithin(100).of(10_000);
    assertThat(step.elapsedNanos()).isEqualTo(30_001);
    assertThat(step.regions()).isEmpty();
    assertThat(step.notes()).isEmpty();
  }

  @Test
  void aSingleCallsExtremesAreExact() {
    call(a, work(1));
    call(a, work(1_000_000));
    Profile earlier = Profiler.snapshot();
    call(a, work(12_345));

    Row row = Profiler.snapshot().since(earlier).row("a");
    assertThat(List.of(row.minNanos(), row.maxNanos())).containsExactly(12_345L, 12_345L);
  }

  @Test
  void aDeviceResultThatArrivesLateIsNotLost() {
    SimulatedDevice gpu = attachSimulated("gpu");
    call(a.withDeviceTime(), () -> gpu.enqueue(500));
    Profile earlier = Profiler.snapshot();
    Profiler.flush();

    assertThat(Profiler.snapshot().since(earlier).row("a").deviceSpanNanos()).isEqualTo(500);
  }

  @Test
  void acrossAResetItIsAllThatWasRecordedSince() {
    call(a, work(100));
    Profile earlier = Profiler.snapshot();
    reset();
    call(a, work(1));

    assertRow(Profiler.snapshot().since(earlier).row("a"), 1, 1, 1);
  }

  @Test
  void snapshotsInTheWrongOrderAreRefused() {
    Profile earlier = Profiler.snapshot();
    call(a, work(1));
    Profile later = Profiler.snapshot();

    assertThat(assertThrows(IllegalArgumentException.class, () -> earlier.since(later)))
        .hasMessageThat()
        .contains("later.since(earlier)");
  }

  @Test
  void deviceTimeThatMayBelongToEarlierCallsIsMarked() {
    SimulatedDevice gpu = attachSimulated("gpu");
    Runnable launch = calling(a.withDeviceTime(), () -> gpu.enqueue(500));
    launch.run();
    Profile unflushed = Profiler.snapshot();
    Profiler.flush();
    Profile flushed = Profiler.snapshot();
    launch.run();
    Profiler.flush();

    assertThat(Profiler.snapshot().since(unflushed).row("a").estimated()).isTrue();
    assertThat(Profiler.snapshot().since(flushed).row("a").estimated()).isFalse();
    assertThat(Profiler.snapshot().since(flushed).row("a").deviceSpanNanos()).isEqualTo(500);
  }

  @Test
  void idleTimeFromBeforeTheStretchIsNotInIt() {
    SimulatedDevice gpu = attachSimulated("gpu");
    gpu.command("kernel:k", 0, 10).run();
    clock.advance(2000);
    Profile earlier = Profiler.snapshot();
    clock.advance(5);
    gpu.command("kernel:k", 0, 200).run();
    clock.advance(900);

    DeviceUse use = Profiler.snapshot().since(earlier).devices().get(0);
    assertThat(List.of(use.busyNanos(), use.idleOrUnobservedNanos()))
        .containsExactly(200L, 5L)
        .inOrder();
  }

  @Test
  void theMemoryPeakIsTheStretchsOwnWhicheverSnapshotBeganIt() {
    Runnable free = DeviceCalls.allocated(7);
    DeviceCalls.allocated(1000).run();
    Profile first = Profiler.snapshot();
    DeviceCalls.allocated(100).run();
    Profile second = Profiler.snapshot();
    DeviceCalls.allocated(10).run();
    Profile third = Profiler.snapshot();
    Profile last = Profiler.snapshot();
    free.run();

    assertThat(
            Stream.of(first, second, third)
                .map(earlier -> last.since(earlier).memory().total().peakBytes()))
        .containsExactly(107L, 17L, 7L)
        .inOrder();
    assertThat(last.memory().total().peakBytes()).isEqualTo(1007);
  }

  @Test
  void memoryThatIsLiveAcrossAResetIsStillLive() {
    Runnable free = DeviceCalls.allocated(100);
    DeviceCalls.allocated(5000).run();
    reset();
    MemoryUse.Owner kept = Profiler.snapshot().memory().byTimer().get(0);
    free.run();

    assertThat(List.of(kept.allocations(), kept.peakBytes(), kept.liveBytes()))
        .containsExactly(0L, 100L, 100L)
        .inOrder();
    assertThat(Profiler.snapshot().memory().total().liveBytes()).isEqualTo(0);
  }

  @Test
  void notesThatStillApplyStay() {
    SimulatedDevice gpu = attachSimulated("gpu");
    gpu.command("kernel:k", 0, 10).run();
    Engine.INSTANCE.recording().notes.addOnce("The driver is odd.");
    Profile earlier = Profiler.snapshot();

    assertThat(Profiler.snapshot().since(earlier).notes()).isEqualTo(earlier.notes());
    assertThat(earlier.notes()).hasSize(2);
  }
}
