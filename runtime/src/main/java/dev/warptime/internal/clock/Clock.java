package dev.warptime.internal.clock;

/** The host's clock. A class with no subclass outside tests, so that the JIT inlines it whole. */
public class Clock {
  public static final Clock SYSTEM = new Clock();

  public long nanos() {
    return System.nanoTime();
  }

  /**
   * Returns what a reading costs: the least mean of several runs, which leaves interruptions out.
   */
  public final long readCostNanos() {
    long least = Long.MAX_VALUE;
    for (int run = 0; run < 4; run++) {
      long start = nanos();
      for (int read = 0; read < 16; read++) {
        long unused = System.nanoTime();
      }
      least = Math.min(least, (nanos() - start) / 17);
    }
    return least;
  }
}
