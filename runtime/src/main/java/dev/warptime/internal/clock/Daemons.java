package dev.warptime.internal.clock;

import org.jspecify.annotations.Nullable;

/** Starts Warptime's own threads. */
public final class Daemons {
  private Daemons() {}

  /** Returns the running thread, or null if the system has none to give. */
  public static @Nullable Thread start(String name, Runnable work) {
    try {
      Thread thread = new Thread(null, work, name, 0, /* inheritThreadLocals= */ false);
      thread.setDaemon(true);
      thread.start();
      return thread;
    } catch (OutOfMemoryError e) {
      return null;
    }
  }
}
