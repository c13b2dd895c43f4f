package dev.warptime.agent;

import dev.warptime.NamedTimer;

/** All that is needed to make a rewritten method's timer, which happens at its first call. */
record Probe(String name, Timing timing, boolean isLazy, Probe.Reason reason) {
  /** Why the method is timed. */
  enum Reason {
    /** It has an annotation, or is a native library's. */
    ASKED_FOR,
    /** It matches a pattern, and enqueues or waits. */
    MATCHED_AND_KEPT,
    /** It matches a pattern, and is timed unless that proves to cost too much. */
    MATCHED
  }

  NamedTimer newTimer() {
    NamedTimer timer = timing.handle(name);
    return isLazy ? timer.withLazyResult() : timer;
  }
}
