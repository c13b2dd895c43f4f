package dev.warptime;

import dev.warptime.profile.Profile;
import dev.warptime.text.ProfileTable;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Prints the table when the program ends. */
final class ExitReport implements Runnable {
  private static volatile @Nullable Thread hook;

  private final Settings settings;

  private ExitReport(Settings settings) {
    this.settings = settings;
  }

  static void schedule(Settings settings) {
    if (!settings.report().equals("none")) {
      try {
        hook = new Thread(new ExitReport(settings), "warptime-exit");
        Runtime.getRuntime().addShutdownHook(hook);
      } catch (IllegalStateException e) {
        // First used while the JVM is already shutting down: there is no later moment to print at.
      }
    }
  }

  static void runNow() {
    try {
      Thread scheduled = hook;
      if (scheduled != null && Runtime.getRuntime().removeShutdownHook(scheduled)) {
        new ExitReport(Recorder.SETTINGS).run();
      }
    } catch (IllegalStateException e) {
      // The JVM is shutting down, so the hook is printing the table already.
    }
  }

  @Override
  public void run() {
    noteOpenCalls(Recorder.recording());
    Drain.beforeExit();
    Profile profile = Profiler.snapshot();
    if (profile.tree().nodes().isEmpty()
        && profile.regions().isEmpty()
        && profile.memory().byTimer().isEmpty()
        && profile.notes().isEmpty()) {
      return;
    }
    String table = ProfileTable.render(profile, settings.threshold());
    switch (settings.report()) {
      case "stderr" -> print(table, System.err);
      case "stdout" -> print(table, System.out);
      default -> write(table, settings.report());
    }
  }

  private static void noteOpenCalls(Recording recording) {
    recording.tallyLock.lock();
    try {
      for (ThreadRecorder recorder : ThreadRecorders.sweep(recording)) {
        for (Call call : recorder.outermostCalls()) {
          if (call.open && !call.abandoned) {
            recording.notes.add(
                call.name() + " was still running at exit, so that call is not counted.");
          }
        }
      }
    } finally {
      recording.tallyLock.unlock();
    }
  }

  private static void print(String table, PrintStream stream) {
    stream.print(System.lineSeparator() + table);
    stream.flush();
  }

  private static void write(String table, String file) {
    try {
      Files.write(Path.of(file), table.getBytes(StandardCharsets.UTF_8));
    } catch (IOException | InvalidPathException e) {
      System.err.println("Warptime: cannot write the report to " + file + " (" + e + ").");
      print(table, System.err);
    }
  }
}
