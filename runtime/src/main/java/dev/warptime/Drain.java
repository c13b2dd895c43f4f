package dev.warptime;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * Waits, for a bounded time, for the results that one device owes. A driver's own wait has no limit
 * and can last forever, so a daemon thread does it while the caller keeps the time.
 */
final class Drain {
  private static final Duration CLOSING_LIMIT = Duration.ofSeconds(3);
  private static final Duration FLUSH_PATIENCE = Duration.ofMinutes(1);

  private static final long POLL_MILLIS = 10;

  private final DeviceLink link;
  private final long owed;
  private final Thread waiter = new Thread(this::awaitAndCollect, "warptime-drain");

  private Drain(DeviceLink link) {
    this.link = link;
    this.owed = link.addedCount();
  }

  static void flush() {
    for (Drain drain : start(Devices.links())) {
      long collected;
      do {
        collected = drain.link.collectedCount();
      } while (!drain.join(deadline(FLUSH_PATIENCE)) && drain.link.collectedCount() > collected);
      drain.noteIfUnfinished("when flush() gave up on it");
    }
  }

  static void beforeClose(DeviceLink link) {
    finish(List.of(link), "after it was closed");
  }

  static void beforeExit() {
    finish(Devices.links(), "after the program ended");
  }

  private static void finish(Collection<DeviceLink> links, String occasion) {
    long deadline = deadline(CLOSING_LIMIT);
    for (Drain drain : start(links)) {
      drain.join(deadline);
      drain.noteIfUnfinished(CLOSING_LIMIT.toSeconds() + " s " + occasion);
    }
  }

  private static long deadline(Duration limit) {
    return System.nanoTime() + limit.toNanos();
  }

  private static List<Drain> start(Collection<DeviceLink> links) {
    List<Drain> drains = new ArrayList<>();
    for (DeviceLink link : links) {
      link.collect();
      if (link.collectedCount() < link.addedCount() && link.tryAcquire()) {
        Drain drain = new Drain(link);
        drain.startWaiter();
        drains.add(drain);
      }
    }
    return drains;
  }

  private void startWaiter() {
    try {
      waiter.setDaemon(true);
      waiter.start();
    } catch (OutOfMemoryError e) {
      link.release();
    }
  }

  private void awaitAndCollect() {
    try {
      String failure = link.await();
      if (failure != null) {
        Recorder.recording().notes.add("Device results may be missing, because " + failure + ".");
      }
      link.collect();
    } finally {
      link.release();
    }
  }

  /** Returns whether the wait is over. An interrupt is kept for the program, and ends no wait. */
  private boolean join(long deadline) {
    Recording recording = Recorder.recording();
    long start = recording.clock.nanos();
    boolean interrupted = false;
    // The waiter also waits for later work, so the results may be in long before it returns.
    while (!isOver() && deadline - System.nanoTime() > 0) {
      try {
        waiter.join(POLL_MILLIS);
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    ThreadRecorders.current(recording).addBlocked(recording.clock.nanos() - start);
    return isOver();
  }

  private boolean isOver() {
    link.collect();
    return !waiter.isAlive() || link.collectedCount() >= owed;
  }

  private void noteIfUnfinished(String when) {
    if (!isOver()) {
      Recorder.recording().notes.add("Work was still running on " + link + " " + when + ".");
    }
  }
}
