package dev.warptime.internal.output;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Looks at the JVM's platform threads, without stopping them all for their stacks. */
final class LiveThreads {
  private LiveThreads() {}

  static List<Thread> all() {
    ThreadGroup root = Thread.currentThread().getThreadGroup();
    while (root.getParent() != null) {
      root = root.getParent();
    }
    Thread[] threads = new Thread[2 * root.activeCount() + 16];
    return new ArrayList<>(Arrays.asList(threads).subList(0, root.enumerate(threads)));
  }

  /** Returns whether a method of this class is on a thread's stack. */
  static boolean isIn(Thread thread, String className) {
    for (StackTraceElement frame : thread.getStackTrace()) {
      if (frame.getClassName().equals(className)) {
        return true;
      }
    }
    return false;
  }
}
