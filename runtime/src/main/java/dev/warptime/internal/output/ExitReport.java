package dev.warptime.internal.output;

import dev.warptime.internal.settings.Settings;
import dev.warptime.profile.Profile;
import org.jspecify.annotations.Nullable;

/** Prints the table and writes the outputs when the program ends. */
public final class ExitReport implements Runnable {
  /** What is reported on. */
  public interface Program {
    /** Returns the last profile, once outstanding results have had a moment to arrive. */
    Profile lastProfile(boolean jvmIsEnding);

    /** Does what {@code Profiler.finish()} does. */
    void finish();
  }

  private final Thread hook = new Thread(this, "warptime-exit");
  private final Settings settings;
  private final Program program;
  private final Publisher<Profile> publisher;

  private ExitReport(Settings settings, Program program) {
    this.settings = settings;
    this.program = program;
    publisher =
        new Publisher<>(
            new Exporters(), settings.report(), settings.threshold(), settings.outputs());
  }

  /** Returns the report that will be made at exit, or null if there will be none. */
  public static @Nullable ExitReport schedule(Settings settings, Program program) {
    if (!settings.reportsAtExit()) {
      return null;
    }
    try {
      ExitReport report = new ExitReport(settings, program);
      Runtime.getRuntime().addShutdownHook(report.hook);
      MavenExec.finishWith(program);
      return report;
    } catch (IllegalStateException e) {
      // First used while the JVM is already shutting down: there is no later moment to print at.
      return null;
    }
  }

  /** Reports now instead of at exit, unless that has happened. */
  public void runNow() {
    try {
      if (Runtime.getRuntime().removeShutdownHook(hook)) {
        // An interrupt would close the files under the writers.
        boolean interrupted = Thread.interrupted();
        run();
        if (interrupted) {
          Thread.currentThread().interrupt();
        }
      }
    } catch (IllegalStateException e) {
      // The JVM is shutting down, so the hook is printing the table already.
    }
  }

  @Override
  public void run() {
    Profile profile = program.lastProfile(Thread.currentThread() == hook);
    if (!profile.isEmpty()) {
      publisher.publishTable(profile);
    }
    if (!profile.isEmpty() || settings.enabled()) {
      publisher.publishFiles(profile);
    }
  }
}
