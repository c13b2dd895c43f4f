package dev.warptime.internal.output;

import dev.warptime.internal.text.StandardStream;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs tasks after the program's shutdown hooks have ended, and before the JVM halts.
 *
 * <p>Hooks run in no order, and no API lists them or tells when they are over. But the next thing
 * that the exiting thread does is to delete the files of {@code File.deleteOnExit}, under the
 * monitor of a class. This daemon thread holds that monitor as a gate, and runs the tasks when the
 * exiting thread arrives there. So only the JVM decides which threads are waited for.
 *
 * <p>Copies of Warptime in other class loaders find this thread by its name, and use it as an
 * {@link Executor}.
 */
final class AfterHooks extends Thread implements Executor {
  /** A literal is one object in the whole JVM, so it is also the lock that all copies share. */
  private static final String NAME = "warptime-after-hooks";

  private static final String GATE = "java.io.DeleteOnExitHook";

  /** A hook may be stuck, or a virtual thread, which cannot be seen, may be waiting at the gate. */
  private static final long LIMIT_SECONDS = 60;

  private static final long LONGEST_POLL_MILLIS = 20;

  private final Class<?> gate;
  private final Thread exiting;
  private final CompletableFuture<Boolean> gateIsHeld = new CompletableFuture<>();
  private final Queue<Runnable> tasks = new ArrayDeque<>();
  private boolean isOver;

  private AfterHooks(Class<?> gate, Thread exiting) {
    super(NAME);
    this.gate = gate;
    this.exiting = exiting;
    setDaemon(true);
  }

  /**
   * Returns whether the task will be run. The JVM must be running its hooks.
   *
   * @param exiting the thread that runs them, or null to search for it
   * @param task must throw nothing
   */
  static boolean schedule(@Nullable Thread exiting, Runnable task) {
    try {
      synchronized (NAME) {
        for (Thread thread : LiveThreads.all()) {
          if (thread.getName().equals(NAME) && thread instanceof Executor shared) {
            shared.execute(task);
            return true;
          }
        }
        Thread known = exiting == null ? findExitingThread() : exiting;
        Class<?> gate = Class.forName(GATE);
        if (known == null || !isLockedAsExpected(gate)) {
          return false;
        }
        AfterHooks keeper = new AfterHooks(gate, known);
        keeper.execute(task);
        keeper.start();
        keeper.gateIsHeld.completeOnTimeout(false, 5, TimeUnit.SECONDS);
        return keeper.gateIsHeld.join();
      }
    } catch (ReflectiveOperationException | RuntimeException | LinkageError | OutOfMemoryError e) {
      return false;
    }
  }

  private static boolean isLockedAsExpected(Class<?> gate) throws NoSuchMethodException {
    return Modifier.isStatic(gate.getDeclaredMethod("runHooks").getModifiers())
        && Modifier.isSynchronized(gate.getDeclaredMethod("add", String.class).getModifiers());
  }

  private static @Nullable Thread findExitingThread() {
    for (Thread thread : LiveThreads.all()) {
      if (LiveThreads.isIn(thread, "java.lang.ApplicationShutdownHooks")) {
        return thread;
      }
    }
    return null;
  }

  @Override
  public void execute(Runnable task) {
    synchronized (tasks) {
      if (isOver) {
        throw new RejectedExecutionException();
      }
      tasks.add(task);
    }
  }

  private @Nullable Runnable nextTask() {
    synchronized (tasks) {
      isOver = tasks.isEmpty();
      return tasks.poll();
    }
  }

  @Override
  public void run() {
    synchronized (gate) {
      gateIsHeld.complete(true);
      try {
        awaitExitingThread();
      } catch (RuntimeException | LinkageError | OutOfMemoryError e) {
        // An early report is better than none.
      }
      for (Runnable task = nextTask(); task != null; task = nextTask()) {
        task.run();
      }
    }
  }

  private void awaitExitingThread() {
    long start = System.nanoTime();
    for (long poll = 1; !isAtGate(exiting); poll = Math.min(poll + 1, LONGEST_POLL_MILLIS)) {
      if (System.nanoTime() - start > TimeUnit.SECONDS.toNanos(LIMIT_SECONDS)) {
        warnOfEarlyReport("is still running after " + LIMIT_SECONDS + " s");
        return;
      }
      try {
        if (anotherIsAtGate() && !letOthersThrough()) {
          if (!isAtGate(exiting)) {
            warnOfEarlyReport("calls File.deleteOnExit");
          }
          return;
        }
        Thread.sleep(poll);
      } catch (InterruptedException e) {
        // Some hooks interrupt every thread. The wait has a limit of its own.
      }
    }
  }

  private static void warnOfEarlyReport(String cause) {
    StandardStream.warn("a shutdown hook " + cause + ", so the rest of its work is not reported");
  }

  private boolean anotherIsAtGate() {
    List<Thread> threads = LiveThreads.all();
    threads.remove(exiting);
    for (Thread thread : threads) {
      if (isAtGate(thread)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isAtGate(Thread thread) {
    return thread.getState() == State.BLOCKED && LiveThreads.isIn(thread, GATE);
  }

  /**
   * Opens the gate for callers of {@code deleteOnExit}. The exiting thread must not slip through
   * with them, so the hook that it waits for is kept from ending meanwhile.
   */
  @SuppressWarnings("WaitNotInLoop")
  private boolean letOthersThrough() throws InterruptedException {
    try (PinnedHook hook = PinnedHook.awaitedBy(exiting)) {
      if (hook != null) {
        gate.wait(LONGEST_POLL_MILLIS);
      }
      return hook != null;
    }
  }
}
