package com.acme;

import dev.warptime.annotation.Timed;

/** A job's own code. It is outside Warptime's packages, which the agent leaves alone. */
public final class Task {
  private Task() {}

  @Timed("in place")
  public static long pid() {
    return ProcessHandle.current().pid();
  }
}
