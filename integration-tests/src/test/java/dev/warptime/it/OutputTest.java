package dev.warptime.it;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.joining;

import dev.warptime.Profiler;
import dev.warptime.internal.output.AtomicFile;
import dev.warptime.report.Report;
import dev.warptime.report.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The setting {@code output}, in programs that run to their end. */
class OutputTest {
  @TempDir Path folder;

  static class Program {
    public static void main(String[] arguments) throws Exception {
      Profiler.timer("work").open().close();
      System.err.println("started");
      Path meeting = Path.of(System.getProperty("meet", ""));
      if (Files.isDirectory(meeting.resolve("waiting"))) {
        Files.createTempFile(meeting.resolve("waiting"), "", "");
        while (meeting.resolve("waiting").toFile().list().length < 3) {
          Thread.sleep(5);
        }
      }
    }
  }

  static class KilledWhileWriting {
    public static void main(String[] arguments) throws IOException {
      new AtomicFile(Path.of(System.getProperty("file")))
          .write(
              out -> {
                out.write(new byte[1 << 20]);
                Runtime.getRuntime().halt(137);
              });
    }
  }

  private String output(String... names) {
    return "-Dwarptime.output="
        + Stream.of(names).map(name -> folder.resolve(name).toString()).collect(joining(","));
  }

  private List<String> names() {
    return List.of(folder.toFile().list());
  }

  @Test
  void eachFileIsWrittenAtExitAndTheTableIsPrintedToo() throws Exception {
    Launch.Result result =
        Launch.of(
                Program.class,
                output("run.%r.json", "run.html", "run.trace.json", "%p.csv", "run.folded"))
            .with("OMPI_COMM_WORLD_RANK", "7")
            .run()
            .assertSucceeded();

    Report report = Report.read(folder.resolve("run.7.json"));
    Source source = report.sources().get(0);
    assertThat(names())
        .containsExactly(
            "run.7.json", "run.html", "run.trace.json", source.pid() + ".csv", "run.folded");
    assertThat(result.err()).isEqualTo("started\n\n" + report.table(1));
    assertThat(source.rank()).isEqualTo(7);
    assertThat(source.jvm()).contains(Runtime.version().toString());
    assertThat(source.timeline().lanes().get(0).slices().get(0).name()).isEqualTo("work");
  }

  @Test
  void withoutTheExtensionTheSettingNamesTheDependency() throws Exception {

    Launch.Result result =
        Launch.without("extensions.report|warptime-report", Program.class, output("run.json"))
            .run()
            .assertSucceeded();

    assertThat(result.err())
        .containsMatch("(?s)needs the dependency dev.warptime:warptime-report.*started.*Call tree");
  }

  @Test
  void badPathsAreReportedAtStartUpAndLoseNothingElse() throws Exception {
    Launch.Result result =
        Launch.of(
                Program.class,
                output("no/run.json", "run.pdf", "run.csv"),
                "-Dwarptime.report=none")
            .run()
            .assertSucceeded();

    assertThat(result.err())
        .containsMatch(
            "(?s)no/run.json: no such file or folder.*run.pdf: its ending is none of .*started.*Call tree");
    assertThat(names()).containsExactly("run.csv");
  }

  /** Runs the program between two lines that its shell writes to the same descriptor. */
  private String logOf(int descriptor, String redirection, String... options) throws Exception {
    Path log = Files.writeString(folder.resolve("log.txt"), "earlier\n");
    String script =
        "{ echo before >&%1$d; \"$@\"; echo after >&%1$d; } %1$d%2$s'%3$s'; exit"
            .formatted(descriptor, redirection, log);
    Launch.of(Program.class, options).after(script).run().assertSucceeded();
    return Files.readString(log);
  }

  @ParameterizedTest
  @EnabledOnOs(OS.LINUX)
  @CsvSource({
    "/dev/stdout, 1, >",
    "/dev/stdout, 1, >>",
    "/dev/stderr, 2, >",
    "/proc/self/fd/2, 2, >>",
    "/dev/fd/7, 7, >",
    "/proc/self/fd/7, 7, >>",
    "log.txt, 2, >"
  })
  void aTableSentToARedirectedDescriptorOverwritesNothingAndIsNotOverwritten(
      String name, int descriptor, String redirection) throws Exception {
    String log = logOf(descriptor, redirection, "-Dwarptime.report=" + folder.resolve(name));

    assertThat(log)
        .startsWith(
            (redirection.equals(">>") ? "earlier\n" : "")
                + "before\n"
                + (descriptor == 2 ? "started\n" : "")
                + "Warptime");
    assertThat(log).containsMatch("(?s)Call tree.*work.*\nafter\n$");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void anOutputThatLinksToStandardOutputTakesItsTurnThere() throws Exception {
    Files.createSymbolicLink(folder.resolve("run.folded"), Path.of("/dev/stdout"));

    assertThat(logOf(1, ">", output("run.folded"), "-Dwarptime.every=1s"))
        .matches("before\nwork \\d+\nafter\n");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aDescriptorThatIsOpenForReadingIsNotWritten() throws Exception {
    Path input = Files.writeString(folder.resolve("input"), "data");

    Launch.Result result =
        Launch.of(Program.class, "-Dwarptime.report=/dev/fd/7")
            .after("exec 7<'" + input + "'")
            .run()
            .assertSucceeded();

    assertThat(result.err()).containsMatch("(?s)descriptor 7 is not open for writing.*Call tree");
    assertThat(Files.readString(input)).isEqualTo("data");
  }

  @Test
  void aFullDiskIsReported() throws Exception {
    Assumptions.assumeTrue(Files.exists(Path.of("/dev/full")));
    Files.createSymbolicLink(folder.resolve("run.json"), Path.of("/dev/full"));

    Launch.Result result =
        Launch.of(Program.class, output("run.json")).with("LC_ALL", "C").run().assertSucceeded();

    assertThat(result.err()).containsMatch("(?s)Call tree.*run.json: No space left on device");
  }

  @Test
  void runningOutOfRoomHalfwayLeavesTheEarlierFileAndNoDraft() throws Exception {
    Path file = Files.writeString(folder.resolve("run.html"), "earlier");

    Launch.Result result =
        Launch.of(Program.class, output("run.html"), "-XX:-UsePerfData")
            .with("LC_ALL", "C")
            .after("ulimit -f 16")
            .run()
            .assertSucceeded();

    assertThat(result.err()).containsMatch("(?s)Call tree.*run.html: File too large");
    assertThat(Files.readString(file)).isEqualTo("earlier");
    assertThat(names()).containsExactly("run.html");
  }

  @Test
  void aKillWhileWritingLeavesTheEarlierFile() throws Exception {
    Path file = Files.writeString(folder.resolve("run.json"), "earlier");

    assertThat(Launch.of(KilledWhileWriting.class, "-Dfile=" + file).run().status()).isEqualTo(137);
    assertThat(Files.readString(file)).isEqualTo("earlier");
  }

  @Test
  void processesThatShareASettingAllKeepTheirProfilesAndALaterRunReplacesOne(@TempDir Path meeting)
      throws Exception {
    Files.createDirectory(meeting.resolve("waiting"));
    Callable<Launch.Result> rank =
        () -> Launch.of(Program.class, output("run.json"), "-Dmeet=" + meeting).run();
    ExecutorService pool = Executors.newCachedThreadPool();
    int told = 0;
    for (Future<Launch.Result> result : pool.invokeAll(Collections.nCopies(3, rank))) {
      told += result.get().assertSucceeded().err().contains("another process wrote") ? 1 : 0;
    }
    pool.shutdown();

    assertThat(told).isEqualTo(2);
    assertThat(pids()).hasSize(3);
    Set<Long> before = pids();
    rank.call().assertSucceeded();
    assertThat(pids()).hasSize(3);
    assertThat(pids()).isNotEqualTo(before);
  }

  private Set<Long> pids() throws IOException {
    Set<Long> pids = new HashSet<>();
    for (String name : names()) {
      pids.add(Report.read(folder.resolve(name)).sources().get(0).pid());
    }
    return pids;
  }
}
