package dev.warptime;

import static com.google.common.truth.Truth.assertThat;

import com.sun.management.ThreadMXBean;
import dev.warptime.profile.Row;
import dev.warptime.profile.ThreadTotal;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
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
}
