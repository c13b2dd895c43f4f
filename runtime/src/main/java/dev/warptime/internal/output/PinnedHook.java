package dev.warptime.internal.output;

import dev.warptime.internal.text.Errand;
import java.lang.management.LockInfo;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Holds a running hook's monitor for a moment. The hook works on, but cannot be joined. */
final class PinnedHook implements AutoCloseable {
  private static final int TRIES = 10;
  private static final long TRY_MILLIS = 50;

  private final CompletableFuture<Boolean> isPinned = new CompletableFuture<>();
  private final CompletableFuture<Boolean> isClosed = new CompletableFuture<>();

  private PinnedHook() {}

  /** Pins the hook that a thread is joining. Returns null if that cannot be done soon. */
  static @Nullable PinnedHook awaitedBy(Thread exiting) throws InterruptedException {
    if (ModuleLayer.boot().findModule("java.management").isEmpty()) {
      return null;
    }
    // The exiting thread may be between two hooks, or still be starting them.
    for (int i = 0; i < TRIES; i++) {
      Thread hook = joinedBy(exiting);
      if (hook == null) {
        Thread.sleep(TRY_MILLIS);
        continue;
      }
      PinnedHook pinned = new PinnedHook();
      var unused = new Errand("warptime-pin", () -> pinned.hold(hook));
      if (pinned.isPinned.completeOnTimeout(false, TRY_MILLIS, TimeUnit.MILLISECONDS).join()) {
        return pinned;
      }
      pinned.close();
    }
    return null;
  }

  private static @Nullable Thread joinedBy(Thread exiting) {
    ThreadInfo info = ManagementFactory.getThreadMXBean().getThreadInfo(exiting.getId());
    LockInfo lock = info == null ? null : info.getLockInfo();
    for (Thread thread : LiveThreads.all()) {
      if (lock != null && System.identityHashCode(thread) == lock.getIdentityHashCode()) {
        return thread;
      }
    }
    return null;
  }

  private void hold(Thread hook) {
    synchronized (hook) {
      isPinned.complete(hook.isAlive());
      isClosed.join();
    }
  }

  @Override
  public void close() {
    isClosed.complete(true);
  }
}
