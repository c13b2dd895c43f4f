package dev.warptime.internal.output;

import static com.google.common.truth.Truth.assertThat;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class PacerTest {
  @Test
  void costlyTasksRunInABurstAndThenHaveToRest() {
    Pacer pacer = new Pacer(1_000_000);

    assertThat(pacer.tryRun(() -> LockSupport.parkNanos(1_000_000))).isTrue();
    assertThat(pacer.tryRun(() -> {})).isFalse();
  }

  @Test
  @Timeout(60)
  void aTaskIsRepeatedUntilItIsStopped() throws InterruptedException {
    Pacer pacer = new Pacer(1);
    AtomicInteger rounds = new AtomicInteger();
    CompletableFuture<Thread> thread = new CompletableFuture<>();
    pacer.repeat(
        "rounds",
        Duration.ZERO,
        Duration.ofMillis(1),
        () -> {
          thread.complete(Thread.currentThread());
          if (rounds.incrementAndGet() == 3) {
            pacer.stop();
          }
        });
    thread.join().join();

    assertThat(rounds.get()).isEqualTo(3);
  }
}
