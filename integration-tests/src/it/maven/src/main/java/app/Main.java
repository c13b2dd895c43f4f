package app;

import dev.warptime.Profiler;

public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    if (new TimedSolver().step(1) != 2 || Profiler.snapshot().row("app.Solver.step").calls() != 1) {
      throw new AssertionError("The call was not passed on and timed");
    }
  }
}
