package dev.warptime;

import static com.google.common.truth.Truth.assertThat;

import dev.warptime.profile.Row;
import java.util.List;
import org.junit.jupiter.api.Test;

class SwitchTest extends RecordingFixture {

  @Test
  void switchedOffNothingIsRecordedAndNoClockIsRead() {
    SimulatedDevice gpu = attachSimulated("gpu");
    Profiler.setEnabled(false);
    long reads = clock.reads();
    call(a.withSync().withDeviceTime(), b::start, b::stop);

    assertThat(clock.reads()).isEqualTo(reads);
    assertThat(gpu.waits.get()).isEqualTo(0);
    assertThat(Profiler.snapshot().rows()).isEmpty();
    assertThatNotes().isEmpty();
  }

  @Test
  void aCallExitsAsItEntered() {
    call(a, work(1), () -> Profiler.setEnabled(false));
    call(b, work(1), () -> Profiler.setEnabled(true));

    assertThat(Profiler.snapshot().rows().stream().map(Row::name)).containsExactly("a");
    assertThatNotes().isEmpty();
  }

  @Test
  void aStopMatchesItsOwnStartWhateverWasToggled() {
    a.start();
    Profiler.setEnabled(false);
    a.start();
    Profiler.setEnabled(true);
    a.start();
    clock.advance(1);
    a.stop();
    clock.advance(10);
    a.stop();
    clock.advance(100);
    a.stop();

    assertRow(row("a"), 2, 111, 111);
    assertThat(row("a").minNanos()).isEqualTo(1);
    assertThatNotes().isEmpty();
  }

  @Test
  void resetDropsFiguresButKeepsHandlesAndOpenCalls() {
    for (int i = 0; i < 2000; i++) {
      call(a, work(5));
    }
    b.start();
    call(c, work(1), () -> reset(), calling(a, work(7)));
    b.stop();

    assertThat(treeOutline()).containsExactly("b", " c", "  a").inOrder();
    assertRow(row("a"), 1, 7, 7);
    assertRow(row("b"), 1, 7, 0);
    assertRow(row("c"), 1, 7, 0);
    assertThat(Profiler.elapsedSeconds()).isEqualTo(7e-9);
    assertThatNotes().isEmpty();
  }

  @Test
  void resetDropsPendingResultsButKeepsDevicesAndTheChoiceOfOne() {
    SimulatedDevice other = attachSimulated("other");
    SimulatedDevice gpu = new SimulatedDevice(clock);
    within(
        attach("gpu", gpu).use(),
        calling(a.withDeviceTime(), () -> gpu.enqueue(500)),
        () -> reset(),
        calling(b.withSync()));

    assertThat(gpu.liveEvents.get()).isEqualTo(0);
    assertThat(List.of(gpu.waits.get(), other.waits.get())).containsExactly(2, 0).inOrder();
    assertThat(treeOutline()).containsExactly("b");
  }

  @Test
  void aDeviceThatIsAttachedWhileOffIsUntouchedUntilProfilingIsOn() {
    Profiler.setEnabled(false);
    SimulatedDevice gpu = attachSimulated("gpu");
    SimulatedDevice closedEarly = new SimulatedDevice(clock);
    attach("other", closedEarly).close();
    Profiler.flush();
    assertThat(gpu.references.get()).isEqualTo(0);

    Profiler.setEnabled(true);
    call(a.withSync(), () -> gpu.enqueue(7));
    assertRow(row("a"), 1, 7, 7);
    assertThat(closedEarly.references.get() + closedEarly.waits.get()).isEqualTo(0);
  }
}
