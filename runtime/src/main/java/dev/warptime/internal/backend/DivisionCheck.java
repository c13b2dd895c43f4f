package dev.warptime.internal.backend;

import dev.warptime.internal.totals.Notes;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Finds out whether the driver has taken over the signal by which the JVM sees division by zero.
 */
public final class DivisionCheck {
  private static final String WARNING =
      "The OpenCL driver has replaced the JVM's SIGFPE handler: integer division by zero no longer"
          + " throws ArithmeticException, and gives a wrong result. With PoCL, set"
          + " POCL_SIGFPE_HANDLER=0 in the environment.";

  private static final AtomicBoolean WARNED = new AtomicBoolean();

  private DivisionCheck() {}

  public static void run() {
    if (!throwsOnDivisionBy(0)) {
      Internals.note(WARNING);
      if (!WARNED.getAndSet(true)) {
        Notes.warn(WARNING);
      }
    }
  }

  private static boolean throwsOnDivisionBy(int divisor) {
    try {
      int unused = 1 / divisor;
      return false;
    } catch (ArithmeticException e) {
      return true;
    }
  }
}
