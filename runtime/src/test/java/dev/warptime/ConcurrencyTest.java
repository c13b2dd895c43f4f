package dev.warptime;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.sun.management.ThreadMXBean;
import dev.warptime.internal.heap.HeapBudget;
import dev.warptime.profile.Profile;
import dev.warptime.profile.Row;
import dev.warptime.profile.ThreadTotal;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;

class ConcurrencyTest extends RecordingFixture {

  @Test
  void snapshotsDuringRecordingAreConsistentAndFinalCountsAreExact() throws Exception {
    Profiler.reset();
    int calls = 1_000_000;
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      threads.add(
          new Thread(
              () -> {
                for (int n = 0; n < calls; n++) {
                  a.open().close();
                }
              }));
    }
    call(a);
    threads.forEach(Thread::start);

    long seen = 0;
    while (threads.stream().anyMatch(Thread::isAlive)) {
      Row row = row("a");
      assertThat(row.calls()).isAtLeast(seen);
      assertThat(row.exclusiveNanos()).isEqualTo(row.inclusiveNanos());
      assertThat(row.maxNanos()).isAtMost(row.inclusiveNanos());
      seen = row.calls();
    }
    assertThat(row("a").calls()).isEqualTo(3 * calls + 1);
    assertThat(row("a").durations().count()).isEqualTo(3 * calls + 1);
  }

  @Test
  void deadThreadsKeepTheirFigures() throws Exception {
    for (int i = 0; i < 500; i++) {
      onAnotherThread(calling(a, work(2)));
    }

    assertRow(row("a"), 500, 1000, 1000);
    assertThat(Profiler.snapshot().threads())
        .containsExactly(new ThreadTotal("worker", 500, 500, 1000));
  }

  @Test
  void aWarmCallAllocatesNothing() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    NamedTimer sampled = c.withSample(8);
    long[] allocated = new long[2];
    for (int round = 0; round < allocated.length; round++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      for (int i = 0; i < 50_000; i++) {
        Scope outer = a.open();
        b.start();
        a.open().close();
        sampled.open().close();
        b.stop();
        outer.close();
      }
      allocated[round] = threads.getCurrentThreadAllocatedBytes() - before;
    }

    // The JIT may link a few constants meanwhile. One object a call would be 800,000 bytes.
    assertThat(allocated[1]).isLessThan(2_000);
  }

  @RepeatedTest(10)
  void resetAndSwitchingInTheMiddleOfCallsLeaveLaterFiguresExact() throws Exception {
    AtomicBoolean churning = new AtomicBoolean(true);
    CyclicBarrier calm = new CyclicBarrier(3);
    Runnable step = calling(a, b::start, calling(c.withSample(4)), b::stop);
    Callable<Void> worker =
        () -> {
          while (churning.get()) {
            step.run();
          }
          calm.await();
          calm.await();
          IntStream.range(0, 5000).forEach(i -> step.run());
          return null;
        };
    ExecutorService threads = Executors.newFixedThreadPool(2);
    List<Future<Void>> workers = List.of(threads.submit(worker), threads.submit(worker));
    for (int i = 0; i < 300; i++) {
      Profiler.setEnabled(i % 3 != 0);
      Profiler.reset();
      Profiler.snapshot();
    }
    churning.set(false);
    calm.await();
    Profiler.reset();
    calm.await();
    for (Future<Void> done : workers) {
      done.get();
    }
    threads.shutdown();

    assertThat(Profiler.snapshot().rows().stream().map(Row::calls))
        .containsExactly(10_000L, 10_000L, 10_000L);
    assertThat(treeOutline()).containsExactly("a", " b", "  c").inOrder();
    assertThatNotes().isEmpty();
  }

  private void overflow() {
    call(b, calling(c, this::overflow));
  }

  @Test
  void aStackOverflowLeavesLaterFiguresRight() {
    for (int i = 0; i < 20; i++) {
      assertThrows(StackOverflowError.class, () -> call(a, this::overflow));
    }
    Profile before = Profiler.snapshot();
    call(a, work(1), calling(b, work(10), calling(c, work(100), calling(b, work(1000)))));

    Profile after = Profiler.snapshot().since(before);
    assertThat(before.row("a").failures()).isEqualTo(20);
    assertRow(after.tree().at("a"), 1, 1111, 1);
    assertRow(after.tree().at("a", "b"), 2, 1110, 1010);
    assertThat(after.row("b").failures()).isEqualTo(0);
  }

  @Test
  void aResetFreesTheFramesOfIdleThreads() throws Exception {
    leaveForPaths(100_000);
    CompletableFuture<Void> end = new CompletableFuture<>();
    CountDownLatch hasFilledTheTree = new CountDownLatch(1);
    Thread idle =
        new Thread(
            () -> {
              for (int i = 0; i < 2000; i++) {
                call(inner(i / 50), calling(inner(i % 50)));
              }
              hasFilledTheTree.countDown();
              end.join();
            });
    idle.start();
    hasFilledTheTree.await();
    while (idle.getState() != Thread.State.WAITING) {
      Thread.onSpinWait();
    }
    long before = freeBytes();
    reset();
    long freedWhileIdle = freeBytes() - before;
    end.complete(null);
    idle.join();
    Profile unused = Profiler.snapshot();

    assertWithMessage("bytes that it held until it ended")
        .that(freeBytes() - before - freedWhileIdle)
        .isLessThan(5000);
  }

  @Test
  void aNameGetsItsOwnRowWhileOtherThingsFillTheHeap() {
    long all = freeBytes();
    Engine.INSTANCE.heap.take(all);
    NamedTimer late = Profiler.timer("registered in a squeeze");
    Engine.INSTANCE.heap.giveBack(all);
    call(late, work(5));

    assertRow(row("registered in a squeeze"), 1, 5, 5);
  }

  private static NamedTimer inner(int index) {
    return Profiler.timer("inner" + index);
  }

  private static long freeBytes() {
    HeapBudget heap = Engine.INSTANCE.heap;
    long free = 0;
    for (long step = Long.highestOneBit(heap.limit()); step > 0; step /= 2) {
      free += heap.tryTake(HeapBudget.Use.FIGURE, step) ? step : 0;
    }
    heap.giveBack(free);
    return free;
  }
}
