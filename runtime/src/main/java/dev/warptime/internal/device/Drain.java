package dev.warptime.internal.device;

import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * Waits, for a bounded time, for the results that devices owe. A driver's own wait has no limit and
 * can last forever, so a daemon thread does it while the caller keeps the time.
 *
 * <p>One thread takes the devices in turn and waits for nothing but those results. Some drivers run
 * their work on the waiting thread, and are not safe for two.
 */
final class Drain {
  private static final Duration CLOSING_LIMIT = Duration.ofSeconds(3);
  private static final Duration FLUSH_PATIENCE = Duration.ofMinutes(1);

  /**
   * For each device that is behind, the number of results that it must have delivered in the end.
   */
  private final Map<HeldQueue, Long> owed = new LinkedHashMap<>();

  private final Thread waiter =
      new Thread(
          () -> owed.forEach((queue, count) -> queue.backlog.awaitResults(count)),
          "warptime-drain");

  private final Queues queues;
  private final long startNanos;

  /** Starts to wait for what these queues owe by now. */
  Drain(Queues queues, Collection<HeldQueue> chosen) {
    this.queues = queues;
    startNanos = queues.recording().clock.nanos();
    for (HeldQueue queue : chosen) {
      queue.backlog.collect();
      if (queue.backlog.collectedCount() < queue.backlog.addedCount()) {
        owed.put(queue, queue.backlog.addedCount());
      }
    }
    try {
      if (!owed.isEmpty()) {
        waiter.setDaemon(true);
        waiter.start();
      }
    } catch (OutOfMemoryError e) {
      // With no thread to be had, the results stay outstanding and the next snapshot says so.
    }
  }

  /** Waits for as long as results keep coming. Returns the time waited. */
  long patiently() {

    long collected;
    do {
      collected = collectedCount();
    } while (!join(FLUSH_PATIENCE) && collectedCount() > collected);
    return end("when flush() gave up on it");
  }

  /** Waits for a few seconds at most. Returns the time waited. */
  long briefly(String occasion) {

    join(CLOSING_LIMIT);
    return end(CLOSING_LIMIT.toSeconds() + " s " + occasion);
  }

  private long collectedCount() {
    return owed.keySet().stream().mapToLong(queue -> queue.backlog.collectedCount()).sum();
  }

  /** Returns whether the wait is over. An interrupt is kept for the program, and ends no wait. */
  private boolean join(Duration limit) {

    long deadline = System.nanoTime() + limit.toNanos();
    boolean interrupted = false;
    while (waiter.isAlive() && deadline - System.nanoTime() > 0) {
      try {
        TimeUnit.NANOSECONDS.timedJoin(waiter, deadline - System.nanoTime());
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }

    return !waiter.isAlive();
  }

  private long end(String when) {
    long waited = owed.isEmpty() ? 0 : queues.recording().clock.nanos() - startNanos;
    owed.forEach(
        (queue, count) -> {
          queue.backlog.collect();
          if (queue.backlog.collectedCount() < count) {
            queues.recording().notes.add("Work was still running on " + queue + " " + when + ".");
          }
        });
    queues.gates.prune();
    queues.listeners.tellOfEndedCommands();
    return waited;
  }
}
