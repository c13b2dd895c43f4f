package dev.warptime;

import static com.google.common.truth.Truth.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.warptime.profile.Metric;
import dev.warptime.profile.Profile;
import dev.warptime.profile.Row;
import dev.warptime.profile.ThreadTotal;
import dev.warptime.text.ProfileTable;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

class OpenCallTest extends RecordingFixture {
  /** Runs a body on another thread, which pauses whenever it runs {@link #pause}. */
  private static final class Worker implements AutoCloseable {
    private final Semaphore paused = new Semaphore(0);
    private final Semaphore resumed = new Semaphore(0);
    private Thread thread;

    void start(Runnable body) {
      thread = new Thread(body, "worker");
      thread.start();
      paused.acquireUninterruptibly();
    }

    void pause() {
      paused.release();
      resumed.acquireUninterruptibly();
    }

    @Override
    public void close() {
      resumed.release();
      Uninterruptibles.joinUninterruptibly(thread);
    }
  }

  @Test
  void itsTimeSoFarCountsThoughTheCallDoesNot() {
    call(a, work(1));
    a.start();
    call(b, work(5));
    clock.advance(20);

    assertRow(row("a"), 1, 26, 21);
    assertThat(row("a").maxNanos()).isEqualTo(1);
    assertThat(ProfileTable.render(Profiler.snapshot(), 1))
        .containsMatch("100.0% of it inside timers(?s:.*)a \\[open]");
    a.stop();
    assertRow(row("a"), 2, 26, 21);
    assertThat(row("a").isOpen()).isFalse();
  }

  @Test
  void anotherThreadsCallsCountWithTheWaitThatTheyAreIn() {
    try (Worker worker = new Worker()) {
      worker.start(
          calling(
              a,
              work(1),
              calling(b, work(10), () -> within(DeviceCalls.waiting("wait"), worker::pause))));
      clock.advance(100);

      assertRow(row("a"), 0, 111, 1);
      assertRow(row("b"), 0, 110, 110);
      assertThat(row("a").blockedNanos()).isEqualTo(100);
      assertThat(Profiler.snapshot().threads())
          .containsExactly(new ThreadTotal("worker", 1, 0, 111));
    }
    assertThat(row("a").blockedNanos()).isEqualTo(100);
  }

  @Test
  void stretchesShareItsTime() {
    a.start();
    clock.advance(30);
    Profile first = Profiler.snapshot();
    clock.advance(400);
    Profile second = Profiler.snapshot();
    clock.advance(5000);
    a.stop();

    assertRow(second.since(first).row("a"), 0, 400, 400);
    assertThat(second.since(first).row("a").isOpen()).isTrue();
    Row last = Profiler.snapshot().since(second).row("a");
    assertRow(last, 1, 5000, 5000);
    assertThat(last.maxNanos()).isEqualTo(5430);
    assertThat(last.isOpen()).isFalse();
  }

  @Test
  void onAnotherThreadItGoesOnFromAResetBeforeThatThreadHasNoticed() {
    try (Worker worker = new Worker()) {
      worker.start(calling(a, work(1000), calling(b, worker::pause, work(3)), work(50)));
      reset();
      clock.advance(7);

      assertRow(row("a"), 0, 7, 0);
      assertRow(row("b"), 0, 7, 7);
    }
    assertRow(row("a"), 1, 60, 50);
    assertRow(Profiler.snapshot().tree().at("a", "b"), 1, 10, 10);
    assertThatNotes().isEmpty();
  }

  @Test
  void acrossResetsItKeepsItsSlotItsFailureItsSyncAndItsSpan() {
    SimulatedDevice gpu = attachSimulated("gpu");
    Scope scope = a.withSync().withDeviceTime().open();
    scope.chargeTo(2);
    for (int i = 0; i < 3; i++) {
      clock.advance(1000);
      reset();
    }
    gpu.enqueue(40);
    scope.fail();
    scope.close();

    assertRow(row("a"), 1, 40, 40);
    assertThat(row("a").failures()).isEqualTo(1);
    assertThat(Profiler.snapshot().costs("a").toArray()).isEqualTo(new long[] {0, 0, 40});
    assertThat(row("a").deviceSpanNanos()).isEqualTo(40);
    assertThat(gpu.liveEvents.get()).isEqualTo(0);
    assertThatNotes().isEmpty();
  }

  @Test
  void anOpenSpanIsAtLeastThoseInsideIt() {
    SimulatedDevice gpu = attachSimulated("gpu");
    a.withDeviceTime().start();
    call(b.withDeviceTime(), () -> gpu.enqueue(40));
    Profiler.flush();

    assertThat(row("a").deviceSpanNanos()).isEqualTo(40);
    assertThat(row("a").estimated(Metric.DEVICE_SPAN)).isTrue();
  }

  @Test
  void aTaskMayOutliveAReset() {
    call(
        a,
        () -> Profiler.executor(Runnable::run).execute(calling(b, work(1), this::reset, work(2))),
        calling(c));

    assertThat(treeOutline()).containsExactly("a", " b", " c").inOrder();
    assertRow(row("b"), 1, 2, 2);
    assertThatNotes().isEmpty();
  }
}
