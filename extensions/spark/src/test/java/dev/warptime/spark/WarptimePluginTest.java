package dev.warptime.spark;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.acme.Task;
import dev.warptime.Profiler;
import dev.warptime.Scope;
import dev.warptime.internal.backend.Internals;
import dev.warptime.profile.Profile;
import dev.warptime.report.Report;
import dev.warptime.report.Source;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Real Spark, with each executor in a process of its own. */
@Timeout(180)
class WarptimePluginTest {
  /** The POM sets WARPTIME_THRESHOLD to this. */
  private static final int THRESHOLD = 100;

  private static final Path AGENT = Path.of("../agent/target/warptime-agent.jar").toAbsolutePath();

  @TempDir Path folder;
  private final PrintStream usualErr = System.err;
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();

  @BeforeEach
  void prepare() throws IOException {
    Path home = Path.of(System.getenv("SPARK_HOME"));
    Files.createDirectories(home.resolve("jars"));
    Files.writeString(home.resolve("RELEASE"), "");
    System.setErr(new PrintStream(err, true, UTF_8));
  }

  @AfterEach
  void restore() {
    System.setErr(usualErr);
  }

  private JavaSparkContext start(String master) {
    return new JavaSparkContext(
        new SparkConf()
            .setMaster(master)
            .setAppName("test")
            .set("spark.plugins", WarptimePlugin.class.getName())
            .set(
                "spark.warptime.output",
                folder.resolve("job.json") + ";" + folder.resolve("job.html"))
            .set("spark.warptime.every", "500ms")
            .set("spark.warptime.sync", "all")
            .set("spark.ui.enabled", "false")
            .set("spark.master.rest.enabled", "false")
            .set("spark.driver.host", "127.0.0.1")
            .set("spark.executor.memory", "512m")
            .set("spark.executor.extraClassPath", System.getProperty("java.class.path"))
            .set("spark.executor.extraJavaOptions", "-XX:TieredStopAtLevel=1 -javaagent:" + AGENT)
            .set("spark.scheduler.minRegisteredResourcesRatio", "1")
            .set("spark.scheduler.maxRegisteredResourcesWaitingTime", "120s")
            .set("spark.cores.max", "2"));
  }

  /** Runs tasks that each make one timed call, and returns their processes' ids. */
  private static List<Long> run(JavaSparkContext spark, String timer, int tasks) {
    return spark
        .parallelize(Collections.nCopies(tasks, 0), tasks)
        .map(
            unused -> {
              Scope scope = Profiler.timer(timer).open();
              Thread.sleep(10);
              scope.close();
              return Task.pid();
            })
        .collect();
  }

  @Test
  void theDriverReportsOnAllExecutorsAndAKilledOneKeepsWhatItSent() throws Exception {
    Set<Long> pids;
    try (JavaSparkContext spark = start("local-cluster[2,1,512]")) {
      pids = Set.copyOf(run(spark, "before", 12));
      // Several of the executors' rounds.
      Thread.sleep(6000);
      while (!Files.exists(folder.resolve("job.json"))) {
        Thread.sleep(100);
      }
      assertThat(Report.read(folder.resolve("job.json")).profile().notes()).isEmpty();
      ProcessHandle victim = ProcessHandle.of(pids.iterator().next()).orElseThrow();
      victim.destroyForcibly();
      victim.onExit().get();
      run(spark, "after", 8);
    }

    Report report = Report.read(folder.resolve("job.json"));
    assertThat(pids).hasSize(2);
    assertThat(report.sources().stream().map(Source::pid)).containsAtLeastElementsIn(pids);
    assertThat(report.profile().row("before").calls()).isEqualTo(12);
    assertThat(report.profile().row("after").calls()).isEqualTo(8);
    assertThat(report.profile().row("in place").calls()).isEqualTo(20);
    assertThat(report.profile().notes()).isEmpty();
    assertThat(err.toString(UTF_8)).contains(report.table(THRESHOLD));
    assertThat(report.table(THRESHOLD)).isNotEqualTo(report.table(0));
    assertThat(report.table(0)).containsMatch("(?s)Min +Mean +Max.*\nbefore .* executor \\d");
    assertThat(Files.readString(folder.resolve("job.html"))).contains("executor 1");
  }

  @Test
  void aLocalRunIsWrittenOnceWithWhatHappenedAfterItsLastTask() throws Exception {
    Profiler.reset();
    try (JavaSparkContext spark = start("local[2]")) {
      run(spark, "local", 5);
      Thread.sleep(1500);
      Internals.note("Late.");
    }

    Profile profile = Report.read(folder.resolve("job.json")).profile();
    assertThat(profile.row("local").calls()).isEqualTo(5);
    assertThat(profile.notes()).containsExactly("Late.");
    assertThat(folder.toFile().list()).asList().containsExactly("job.json", "job.html");
    assertThat(err.toString(UTF_8)).contains("spark.warptime.sync is not a setting");
  }
}
