package dev.warptime;

/** The host's clock. A class with no subclass outside tests, so that the JIT inlines it whole. */
class Clock {
  static final Clock SYSTEM = new Clock();

  long nanos() {
    return System.nanoTime();
  }
}
