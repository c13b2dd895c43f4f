package dev.warptime.it;

import static com.google.common.truth.Truth.assertThat;

import com.google.common.collect.Range;
import dev.warptime.Profiler;
import dev.warptime.annotation.KernelTimed;
import dev.warptime.annotation.Timed;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import jdk.jfr.consumer.RecordingFile;
import org.jocl.cl_command_queue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whole programs that use no OpenCL, each in a JVM of its own. */
class HostProgramTest {
  @TempDir Path folder;

  static class Program {
    @Timed(sync = true)
    void annotated() {}

    @Timed
    void plain() {}

    @Timed
    void quit() {
      System.exit(3);
    }

    public static void main(String[] arguments) {
      int[] waits = {0};
      Profiler.attach("counter", () -> waits[0]++);
      Program program = new TimedHostProgramTest_Program();
      program.annotated();
      program.plain();
      System.out.println(waits[0] + " waits");
      if (Boolean.getBoolean("quit")) {
        program.quit();
      }
    }
  }

  static class QueueParameter {
    @KernelTimed(sync = true)
    void step(cl_command_queue queue) {}

    public static void main(String[] arguments) {
      new TimedHostProgramTest_QueueParameter().step(null);
    }
  }

  private static Launch.Result run(String... options) throws Exception {
    return Launch.of(Program.class, options).with("WARPTIME_THRESHOLD", "0").run();
  }

  @Test
  void theTableGoesToStandardErrorAtExit() throws Exception {
    Launch.Result result = run().assertSucceeded();

    assertThat(result.out().strip()).isEqualTo("2 waits");
    assertThat(result.err()).containsMatch("(?m)^HostProgramTest.Program.annotated +1 ");
  }

  @Test
  void hostTimingNeedsNeitherADriverNorJocl() throws Exception {
    String withoutJocl =
        Pattern.compile(File.pathSeparator)
            .splitAsStream(System.getProperty("java.class.path"))
            .filter(entry -> !entry.contains("jocl"))
            .collect(Collectors.joining(File.pathSeparator));

    assertThat(Launch.onClassPath(withoutJocl, Program.class).run().assertSucceeded().err())
        .contains("Call tree");
  }

  @Test
  void aNullQueueParameterDoesNotLoadTheOpenClLibrary() throws Exception {
    Launch.Result result =
        Launch.of(QueueParameter.class, "-verbose:class").run().assertSucceeded();

    assertThat(result.out()).contains("dev.warptime.opencl.OpenCL ");
    assertThat(result.out()).doesNotContain("org.jocl.CL ");
    assertThat(result.err()).contains("QueueParameter.step [not synchronised]");
  }

  @ParameterizedTest
  @CsvSource({"all, 4 waits", "none, 0 waits"})
  void theSyncSettingOverridesTheAnnotations(String value, String waits) throws Exception {
    Launch.Result result = run("-Dwarptime.sync=" + value);

    assertThat(result.out().strip()).isEqualTo(waits);
    assertThat(result.err()).doesNotContain("not synchronised");
  }

  @Test
  void disabledItIsSilent() throws Exception {
    assertThat(run("-Dwarptime.enabled=false"))
        .isEqualTo(new Launch.Result(0, "0 waits" + System.lineSeparator(), ""));
  }

  @Test
  void theReportGoesWhereItIsSent() throws Exception {
    Path file = folder.resolve("report.txt");

    assertThat(run("-Dwarptime.report=stdout").out()).contains("Call tree");
    assertThat(run("-Dwarptime.report=none").err()).isEmpty();
    assertThat(run("-Dwarptime.report=" + file).err()).isEmpty();
    assertThat(Files.readString(file)).contains("Call tree");
  }

  @Test
  void aReportThatCannotBeWrittenIsPrintedInstead() throws Exception {
    Launch.Result result = run("-Dwarptime.report=" + folder).assertSucceeded();

    assertThat(result.err()).contains("cannot write " + folder + ": it is a folder");
    assertThat(result.err()).contains("Call tree");
  }

  @Test
  void aMisspeltSettingIsReportedAndTheProgramRuns() throws Exception {
    assertThat(run("-Dwarptime.snyc=all").assertSucceeded().err())
        .startsWith("Warptime: warptime.snyc is not a setting.");
  }

  @Test
  void exitInsideACallKeepsTheStatusAndCountsItsTimeSoFar() throws Exception {
    Launch.Result result = run("-Dquit=true");

    assertThat(result.status()).isEqualTo(3);
    assertThat(result.err()).containsMatch("Program.quit \\[open] +0 +\\d");
  }

  static class Busy {
    byte[] kept;

    @Timed
    void allocate() {
      kept = new byte[1_000_000];
    }

    @Timed
    void empty() {}

    public static void main(String[] arguments) {
      Busy busy = new TimedHostProgramTest_Busy();
      busy.allocate();
      for (int i = 0; i < Integer.getInteger("calls", 0); i++) {
        busy.empty();
      }
    }
  }

  @Test
  void theFilterDropsTimers() throws Exception {
    Launch.Result result = run("-Dwarptime.filter=-*.annotated");

    assertThat(result.out().strip()).isEqualTo("0 waits");
    assertThat(result.err()).contains("Program.plain");
    assertThat(result.err()).doesNotContain("annotated");
  }

  @Test
  void aFilterThatMatchesNothingSaysSo() throws Exception {
    assertThat(run("-Dwarptime.filter=Program").err())
        .contains("the pattern \"Program\", which matches no timer");
  }

  static final class Late {
    private Late() {}

    public static void main(String[] arguments) throws InterruptedException {
      Thread.sleep(500);
      System.out.print(Profiler.snapshot().elapsedNanos() / 1_000_000);
    }
  }

  @Test
  void theRunBeginsWithTheJvm() throws Exception {
    long start = System.nanoTime();
    long millis = Long.parseLong(Launch.of(Late.class).run().assertSucceeded().out());

    assertThat(millis).isIn(Range.closed(500L, (System.nanoTime() - start) / 1_000_000));
  }

  @Test
  void theLogShowsEntryAndExitWithThreadAndPosition() throws Exception {
    assertThat(run("-Dwarptime.log=true").err())
        .containsMatch(
            "\\[main] > \\S+Program.plain at \\S+Program.main\\(HostProgramTest.java:\\d+\\)\\R\\[main] < \\S+Program.plain at ");
  }

  @Test
  void measureAddsColumnsForCpuAndAllocation() throws Exception {
    assertThat(Launch.of(Busy.class, "-Dwarptime.measure=cpu,alloc").run().err())
        .containsMatch("CPU +Allocated\\R-+\\R\\S+allocate .* 1.00 MB");
  }

  @Test
  void callsShorterThanTheirTimerAreMarked() throws Exception {
    String report = Launch.of(Busy.class, "-Dcalls=5000000").run().err();

    assertThat(report).contains("Busy.empty [short]");
    assertThat(report).contains("Use sample = 64");
    assertThat(report).doesNotContain("allocate [short]");
  }

  @Test
  void aFlightRecordingFromTheCommandLineHasTheFirstCall(@TempDir Path folder) throws Exception {
    Path file = folder.resolve("run.jfr");

    Launch.of(
            OutputTest.Program.class,
            "-XX:StartFlightRecording:settings=none,+dev.warptime.Call#enabled=true,filename="
                + file)
        .run()
        .assertSucceeded();

    assertThat(RecordingFile.readAllEvents(file).stream().map(event -> event.getString("name")))
        .containsExactly("work");
  }
}
