package dev.warptime.internal.totals;

import dev.warptime.internal.clock.Daemons;
import dev.warptime.internal.heap.HeapBudget;
import java.lang.ref.WeakReference;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Looks at incomplete futures from a daemon thread. A future runs its latest callback first, so
 * Warptime's own comes only after the caller's next stage, however long that takes. Thread-safe.
 */
final class StageWatch implements Runnable {
  /** Whoever wants to know when a future ends. It may hear that twice. */
  interface Follower {
    void end(boolean failed);

    boolean hasEnded();
  }

  private static final int BYTES_EACH = 160;
  private static final long LEAST_PAUSE_NANOS = 500_000;

  /** A pause is a fiftieth of the youngest future's age, which bounds the error. */
  private static final int AGE_IN_PAUSES = 50;

  private static final int REST_IN_COSTS = 10;

  private static final long LINGER_NANOS = 1_000_000_000;

  /** Weak, so that a future that the program has given up on can be collected. */
  private record Watched(WeakReference<CompletableFuture<?>> future, Follower follower) {}

  private final HeapBudget heap;
  private final Queue<Watched> watched = new ConcurrentLinkedQueue<>();
  private volatile @Nullable Thread thread;
  private volatile long lastAddedNanos;
  private volatile boolean isDozing;

  StageWatch(HeapBudget heap) {
    this.heap = heap;
  }

  /** Returns whether there was room for one more. */
  boolean tryAdd(CompletableFuture<?> future, Follower follower) {
    if (!heap.tryTake(HeapBudget.Use.FIGURE, BYTES_EACH)) {
      return false;
    }
    watched.add(new Watched(new WeakReference<>(future), follower));
    lastAddedNanos = System.nanoTime();
    if (thread == null || isDozing) {
      wake();
    }
    return true;
  }

  private synchronized void wake() {
    isDozing = false;
    if (thread == null) {
      thread = Daemons.start("warptime-stages", this);
    } else {
      LockSupport.unpark(thread);
    }
  }

  @Override
  public void run() {
    long lastCost = 0;
    while (!Thread.interrupted() && !tryEnd()) {
      long start = System.nanoTime();
      watched.removeIf(this::isOver);
      long now = System.nanoTime();
      // A single slow round is a pause of the JVM, not the cost of the next.
      long cost = Math.min(lastCost, now - start);
      lastCost = now - start;
      long rest = Math.max(LEAST_PAUSE_NANOS, REST_IN_COSTS * cost);
      long doze = (now - lastAddedNanos) / AGE_IN_PAUSES;
      isDozing = doze > rest;
      LockSupport.parkNanos(Math.min(LINGER_NANOS, Math.max(rest, doze)));
    }
  }

  private synchronized boolean tryEnd() {
    // An adder that has yet to see the thread gone wakes it through the lock.
    boolean isIdle =
        watched.isEmpty() && isDozing && System.nanoTime() - lastAddedNanos > LINGER_NANOS;
    thread = isIdle ? null : thread;
    return isIdle;
  }

  private boolean isOver(Watched each) {
    CompletableFuture<?> future = each.future.get();
    boolean isOver = future == null || each.follower.hasEnded() || tryTell(future, each.follower);
    if (isOver) {
      heap.giveBack(BYTES_EACH);
    }
    return isOver;
  }

  private static boolean tryTell(CompletableFuture<?> future, Follower follower) {
    try {
      if (!future.isDone()) {
        return false;
      }
      follower.end(future.isCompletedExceptionally());
    } catch (RuntimeException e) {
      // A minimal stage answers no questions. Its callback will come.
    }
    return true;
  }

  void discard() {
    watched.clear();
  }
}
