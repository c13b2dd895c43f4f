package dev.warptime.internal.totals;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Set;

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

  private final Set<String> measures;

  ThreadUsage(Set<String> measures) {
    this.measures = measures;
  }

  boolean isMeasured() {
    return !measures.isEmpty();
  }

  long cpuNanos() {
    try {
      return measures.contains("cpu") ? Jvm.THREADS.getCurrentThreadCpuTime() : UNKNOWN;
    } catch (UnsupportedOperationException | LinkageError e) {
      return UNKNOWN;
    }
  }

  long allocatedBytes() {
    try {
      return measures.contains("alloc")
              && Jvm.THREADS instanceof com.sun.management.ThreadMXBean threads
          ? threads.getCurrentThreadAllocatedBytes()
          : UNKNOWN;
    } catch (UnsupportedOperationException | LinkageError e) {
      return UNKNOWN;
    }
  }
}
