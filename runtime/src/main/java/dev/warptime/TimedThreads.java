package dev.warptime;

import dev.warptime.internal.totals.Recording;
import dev.warptime.internal.totals.ThreadTallies;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds each thread's {@link TimedThread}, and retires those of dead threads. There is no {@code
 * ThreadLocal}: an array by thread id is faster, and leaves nothing behind in a container's
 * threads.
 */
final class TimedThreads {

  private static final int CACHE_SIZE = 4096;
  private static final int MIN_SWEEP_SIZE = 64;

  /**
   * Read and written racily. A thread trusts an entry only if its final fields say it is its own.
   */
  private final @Nullable TimedThread[] cache = new TimedThread[CACHE_SIZE];

  private final Map<Thread, TimedThread> all = new ConcurrentHashMap<>();
  private volatile int sweepAtSize = MIN_SWEEP_SIZE;

  private final Engine engine;

  TimedThreads(Engine engine) {
    this.engine = engine;
  }

  TimedThread current(Recording recording) {
    Thread javaThread = Thread.currentThread();
    TimedThread cached = cache[slotOf(javaThread)];
    return cached != null && cached.isCurrent(recording) ? cached : lookUp(javaThread, recording);
  }

  private static int slotOf(Thread javaThread) {
    return (int) javaThread.getId() & (CACHE_SIZE - 1);
  }

  private TimedThread lookUp(Thread javaThread, Recording recording) {
    TimedThread thread = all.get(javaThread);
    // During a reset a thread can be handed the old recording after it has seen the new one.
    boolean isNew =
        thread == null || thread.recording.originEpochNanos < recording.originEpochNanos;
    if (thread == null || isNew) {
      thread = new TimedThread(engine, recording, thread);
      all.put(javaThread, thread);
      sweepIfDue(recording);
    }
    TimedThread rival = cache[slotOf(javaThread)];
    if (rival == null || rival.javaThread == javaThread || (isNew && !rival.javaThread.isAlive())) {
      cache[slotOf(javaThread)] = thread;
    }
    return thread;
  }

  /** Sweeping each time the number doubles keeps memory flat at a constant cost for each thread. */
  private void sweepIfDue(Recording recording) {
    if (all.size() >= sweepAtSize && recording.tallyLock.tryLock()) {
      try {
        sweep(recording);
      } finally {
        recording.tallyLock.unlock();
      }
    }
  }

  /** Retires the dead threads and returns the others. The caller holds the recording's lock. */
  private List<TimedThread> sweep(Recording recording) {
    List<TimedThread> alive = new ArrayList<>();
    for (TimedThread thread : List.copyOf(all.values())) {
      if (thread.javaThread.isAlive()) {
        if (thread.recording == recording) {
          alive.add(thread);
        }
      } else if (thread.recording.originEpochNanos <= recording.originEpochNanos
          && all.remove(thread.javaThread, thread)) {
        retire(thread, recording);
      }
    }
    sweepAtSize = Math.max(MIN_SWEEP_SIZE, 2 * all.size());
    return alive;
  }

  private void retire(TimedThread thread, Recording recording) {
    if (cache[slotOf(thread.javaThread)] == thread) {
      cache[slotOf(thread.javaThread)] = null;
    }
    thread.careful.dropOpenCalls();
    if (thread.recording == recording) {
      thread.tallies().addTotalTo(recording.retiredThreads);
      if (thread.timeline != null) {
        thread.timeline.handIn();
      }
      for (Frame frame : thread.outermostFrames()) {
        frame.tally.retire(recording.histograms);
        engine.names.clearCachedFrame(frame);
      }
    }
  }

  /**
   * Retires the dead threads, and returns the others' tallies. The caller holds the recording's
   * lock.
   */
  List<ThreadTallies> tallies(Recording recording) {
    return sweep(recording).stream().map(TimedThread::tallies).toList();
  }

  void noteOpenCalls(Recording recording) {
    recording.tallyLock.lock();
    try {
      for (TimedThread thread : sweep(recording)) {
        for (Frame frame : thread.outermostFrames()) {
          if (frame.open && !frame.abandoned) {
            recording.notes.add(
                frame.name() + " was still running at exit, so that call is not counted.");
          }
        }
      }
    } finally {
      recording.tallyLock.unlock();
    }
  }
}
