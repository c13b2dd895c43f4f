package dev.warptime;

import static com.google.common.truth.Truth.assertThat;

import dev.warptime.profile.Metric;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Several threads, and the queues that they do or do not share. */
class SharedQueueTest extends RecordingFixture {
  @Test
  void syncWaitsForThisThreadsWorkOnly() throws Exception {
    SimulatedDevice mine = attachSimulated("mine");
    SimulatedDevice theirs = attachSimulated("theirs");
    onAnotherThread(theirs.command("kernel:big", 0, 1_000_000));
    call(a.withSync(), mine.command("kernel:k", 0, 10), () -> mine.enqueue(5));

    assertRow(row("a"), 1, 15, 15);
    assertThat(Profiler.elapsedSeconds()).isEqualTo(15e-9);
  }

  @Test
  void onASharedQueueItDoesNotWaitForWhatOthersEnqueuedLater() {
    SimulatedDevice gpu = attachSimulated("gpu");
    call(
        a.withSync(),
        gpu.command("kernel:k", 0, 10),
        elsewhere(gpu.command("kernel:big", 0, 1_000_000)));

    assertRow(row("a"), 1, 10, 10);
  }

  @Test
  void aQueueThatOthersHaveLeftIsWaitedForWithItsUnseenWork() throws Exception {
    SimulatedDevice gpu = attachSimulated("gpu");
    onAnotherThread(gpu.command("write", 8, 10));
    clock.advance(10);
    call(a.withSync(), () -> gpu.enqueue(500));

    assertRow(row("a"), 1, 500, 500);
  }

  @Test
  void aCallThatNamesItsQueueWaitsForAllOfItsWork() {
    SimulatedDevice gpu = attachSimulated("gpu");
    call(a.withSync().withDevice("gpu"), elsewhere(gpu.command("kernel:k", 0, 700)));

    assertRow(row("a"), 1, 700, 700);
  }

  @Test
  void aSpanLeavesOutTheQueuesOfOtherThreads() {
    SimulatedDevice mine = attachSimulated("mine");
    SimulatedDevice theirs = attachSimulated("theirs");
    call(
        a.withDeviceTime(),
        mine.command("kernel:k", 0, 10),
        elsewhere(theirs.command("kernel:big", 0, 1_000_000)));
    Profiler.flush();

    assertThat(row("a").deviceSpanNanos()).isEqualTo(10);
    assertThat(theirs.liveEvents.get()).isEqualTo(0);
  }

  @Test
  void overlappingSpansShareTheQueuesTime() {
    SimulatedDevice gpu = attachSimulated("gpu");
    call(
        a.withDeviceTime(),
        calling(c.withDeviceTime(), () -> gpu.enqueue(1)),
        elsewhere(calling(b.withDeviceTime(), () -> gpu.enqueue(300))),
        () -> gpu.enqueue(20));
    Profiler.flush();

    assertThat(Stream.of("a", "b", "c").map(name -> row(name).deviceSpanNanos()))
        .containsExactly(21L, 300L, 1L)
        .inOrder();
    assertThat(row("a").estimated(Metric.DEVICE_SPAN)).isTrue();
    assertThat(row("c").estimated(Metric.DEVICE_SPAN)).isFalse();
    assertThatNotes().contains("overlapped on device \"gpu\"");
  }

  @Test
  void aSeenCommandIsInTheSpanOfTheThreadThatSentIt() {
    SimulatedDevice gpu = attachSimulated("gpu");
    call(a.withDeviceTime(), gpu.command("kernel:k", 0, 1));
    elsewhere(
            calling(
                b.withDeviceTime(),
                gpu.command("kernel:k", 0, 10),
                elsewhere(gpu.command("kernel:big", 0, 5000))))
        .run();
    Profiler.flush();

    assertThat(row("b").deviceSpanNanos()).isEqualTo(10);
  }

  @Test
  void syncLeavesAQueueThatAnotherThreadTookUpDuringItsWait() {
    AtomicReference<Runnable> duringWait = new AtomicReference<>(() -> {});
    SimulatedDevice mine =
        new SimulatedDevice(clock) {
          @Override
          public void await() {
            duringWait.get().run();
            super.await();
          }
        };
    attach("mine", mine);
    SimulatedDevice theirs = attachSimulated("theirs");
    call(
        a.withSync(),
        mine.command("kernel:k", 0, 10),
        () -> duringWait.set(elsewhere(theirs.command("kernel:big", 0, 1_000_000))));
    duringWait.set(() -> {});

    assertRow(row("a"), 1, 10, 10);
  }

  private static Runnable elsewhere(Runnable body) {
    return () -> {
      try {
        onAnotherThread(body);
      } catch (Exception e) {
        throw new AssertionError(e);
      }
    };
  }
}
