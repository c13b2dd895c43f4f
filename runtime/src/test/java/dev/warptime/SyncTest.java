package dev.warptime;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.warptime.profile.Metric;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class SyncTest extends RecordingFixture {

  @Test
  void earlierWorkIsTheCallersWaitAndOwnWorkIsTheTimers() {
    SimulatedDevice gpu = attachSimulated("gpu");
    call(a, () -> gpu.enqueue(1000), calling(b.withSync(), work(5), () -> gpu.enqueue(70)));

    assertRow(row("b"), 1, 75, 75);
    assertThat(row("b").blockedNanos()).isEqualTo(70);
    assertRow(row("a"), 1, 1075, 1000);
    assertThat(row("a").blockedNanos()).isEqualTo(1070);
    assertThatNotes().isEmpty();
  }

  @Test
  void itAlsoWaitsWhenTheMethodThrows() {
    SimulatedDevice gpu = attachSimulated("gpu");
    gpu.enqueue(1000);
    IllegalStateException failure = new IllegalStateException();

    assertThat(
            assertThrows(
                IllegalStateException.class,
                () -> call(a.withSync(), () -> gpu.enqueue(70), throwing(failure))))
        .isSameInstanceAs(failure);
    assertRow(row("a"), 1, 70, 70);
    assertThat(row("a").failures()).isEqualTo(1);
  }

  @Test
  void inRecursionAWaitCountsOnce() {
    SimulatedDevice gpu = attachSimulated("gpu");
    call(a.withSync(), calling(a.withSync(), () -> gpu.enqueue(70)), () -> gpu.enqueue(5));

    assertThat(row("a").blockedNanos()).isEqualTo(75);
    assertRow(row("a"), 2, 75, 75);
  }

  @Test
  void theDeviceIsThePassedOneElseTheNamedElseTheUsedElseAll() {
    SimulatedDevice passed = new SimulatedDevice(clock);
    SimulatedDevice named = attachSimulated("named");
    SimulatedDevice used = new SimulatedDevice(clock);
    Attachment usedAttachment = attach("used", used);
    Supplier<List<Integer>> waits =
        () -> List.of(passed.waits.getAndSet(0), named.waits.getAndSet(0), used.waits.getAndSet(0));
    NamedTimer naming = a.withSync().withDevice("named");

    Scope use = usedAttachment.use();
    within(naming.openOn(List.of(passed, passed)));
    assertThat(waits.get()).containsExactly(2, 0, 0).inOrder();
    within(naming.openOn(List.of()));
    assertThat(waits.get()).containsExactly(0, 2, 0).inOrder();
    call(a.withSync());
    assertThat(waits.get()).containsExactly(0, 0, 2).inOrder();
    use.close();
    call(a.withSync());
    assertThat(waits.get()).containsExactly(0, 2, 2).inOrder();
    assertThat(passed.references.get()).isEqualTo(0);
  }

  @Test
  void useConcernsOnlyItsOwnThread() throws Exception {
    SimulatedDevice other = attachSimulated("other");
    Scope use = attach("used", new SimulatedDevice(clock)).use();
    onAnotherThread(calling(a.withSync()));
    use.close();

    assertThat(other.waits.get()).isEqualTo(2);
  }

  @Test
  void withNoDeviceTheRowSaysItWasNotSynchronised() {
    call(a.withSync(), work(5));

    assertRow(row("a"), 1, 5, 5);
    assertThat(row("a").get(Metric.UNSYNCHRONISED_CALLS)).isEqualTo(1);
    assertThatNotes().contains("\"a\" was not synchronised: no device is attached");
  }

  @Test
  void anUnknownNameFallsBackOnNoOtherDevice() {
    SimulatedDevice gpu = attachSimulated("gpu");
    call(a.withSync().withDevice("gpu1"));

    assertThat(gpu.waits.get()).isEqualTo(0);
    assertThatNotes().contains("no attached device is named \"gpu1\" (attached: [gpu])");
  }

  @Test
  void aDeviceThatThrowsNeverReachesTheProgram() {
    attach(
        "broken",
        () -> {
          throw new AssertionError("device lost");
        });
    call(a.withSync(), work(5));

    assertRow(row("a"), 1, 5, 5);
    assertThat(row("a").get(Metric.UNSYNCHRONISED_CALLS)).isEqualTo(1);
    assertThatNotes().contains("waiting for device \"broken\" failed: device lost");
  }

  @Test
  void anInterruptThatEndsAWaitIsKeptForTheProgram() {
    attach(
        "slow",
        () -> {
          throw new InterruptedException();
        });
    call(a.withSync());

    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void aDeviceWhoseWaitIsItselfTimedDoesNotRecurse() {
    attach("timed", calling(b.withSync(), work(1))::run);
    call(a.withSync());

    assertThat(row("b").calls()).isEqualTo(2);
  }

  @Test
  void aDeviceClosedDuringACallIsReleasedWhenTheCallEnds() {
    SimulatedDevice gpu = new SimulatedDevice(clock);
    Attachment attachment = attach("gpu", gpu);
    call(
        a.withSync(),
        attachment::close,
        attachment::close,
        () -> assertThat(gpu.references.get()).isEqualTo(1));

    assertThat(gpu.references.get()).isEqualTo(0);
    assertThat(gpu.waits.get()).isEqualTo(2);
  }

  @Test
  void crossedUsesBothEnd() {
    SimulatedDevice second = new SimulatedDevice(clock);
    Scope outer = attach("first", new SimulatedDevice(clock)).use();
    Scope inner = attach("second", second).use();
    outer.close();
    inner.close();
    call(a.withSync());

    assertThat(second.waits.get()).isEqualTo(2);
  }
}
