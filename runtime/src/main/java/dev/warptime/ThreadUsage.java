package dev.warptime;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/**
 * The setting {@code measure}: the calling thread's CPU time and allocation. Each is -1 if unknown.
 */
final class ThreadUsage {
  static final long UNKNOWN = -1;

  /**
   * Loaded only if asked for: it takes tens of milliseconds, and a module that a program may lack.
   */
  private static final class Jvm {
    static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
  }

  private ThreadUsage() {}

  static long cpuNanos() {
    try {
      return Recorder.SETTINGS.measure().contains("cpu")
          ? Jvm.THREADS.getCurrentThreadCpuTime()
          : UNKNOWN;
    } catch (UnsupportedOperationException | LinkageError e) {
      return UNKNOWN;
    }
  }

  static long allocatedBytes() {
    try {
      return Recorder.SETTINGS.measure().contains("alloc")
              && Jvm.THREADS instanceof com.sun.management.ThreadMXBean threads
          ? threads.getCurrentThreadAllocatedBytes()
          : UNKNOWN;
    } catch (UnsupportedOperationException | LinkageError e) {
      return UNKNOWN;
    }
  }
}
