package dev.warptime;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.warptime.profile.Costs;
import dev.warptime.profile.Profile;
import org.junit.jupiter.api.Test;

class CostsTest extends RecordingFixture {
  private static void inSlot(NamedTimer timer, int slot, Runnable... body) {
    Scope scope = timer.open();
    scope.chargeTo(slot);
    within(scope, body);
  }

  private static Costs costs() {
    Profiler.flush();
    return Profiler.snapshot().costs("a");
  }

  @Test
  void aHostTimersCostsAreHostTimeWhateverItEnqueues() {
    SimulatedDevice gpu = attachSimulated("gpu");
    inSlot(a, 0, work(100), gpu.command("write", 64, 2));
    inSlot(a, 1, work(200));

    assertThat(costs()).isEqualTo(new Costs(Costs.Source.HOST, new long[] {100, 200}));
  }

  @Test
  void anUploadBesideUnseenKernelsDoesNotReplaceTheirSpans() {
    SimulatedDevice gpu = attachSimulated("gpu");
    inSlot(a.withDeviceTime(), 0, gpu.command("write", 64, 2), () -> gpu.enqueue(100));
    inSlot(a.withDeviceTime(), 1, () -> gpu.enqueue(200));

    assertThat(costs()).isEqualTo(new Costs(Costs.Source.DEVICE_SPAN, new long[] {102, 200}));
  }

  @Test
  void compilingAtAFirstLaunchIsNoCostOfItsSlotInAnyStretch() {
    SimulatedDevice gpu = attachSimulated("gpu");
    Profile afterFirstStep = null;
    for (int step = 0; step < 3; step++) {
      long compiling = step == 0 ? 50_000_000 : 0;
      inSlot(a.withDeviceTime(), 0, () -> gpu.enqueue(compiling + 1000));
      inSlot(a.withDeviceTime(), 1, () -> gpu.enqueue(1000));
      Profiler.flush();
      afterFirstStep = step == 0 ? Profiler.snapshot() : afterFirstStep;
    }

    assertThat(costs().toArray()).isEqualTo(new long[] {3000, 3000});
    assertThat(costs().warmUpNanos(0)).isEqualTo(50_000_000);
    assertThat(Profiler.snapshot().since(afterFirstStep).costs("a").toArray())
        .isEqualTo(new long[] {2000, 2000});
  }

  @Test
  void slotsThatWereNeverChargedCostNothingAndNoneIsLost() {
    inSlot(a, 1, work(5));

    assertThat(costs().toArray(4)).isEqualTo(new long[] {0, 5, 0, 0});
    assertThrows(IllegalArgumentException.class, () -> costs().toArray(1));
  }
}
