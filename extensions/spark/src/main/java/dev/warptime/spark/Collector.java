package dev.warptime.spark;

import dev.warptime.internal.output.Formats;
import dev.warptime.internal.output.Publisher;
import dev.warptime.internal.output.Refresher;
import dev.warptime.internal.settings.Settings;
import dev.warptime.internal.totals.Notes;
import dev.warptime.report.Format;
import dev.warptime.report.Report;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerExecutorRemoved;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** The driver's side: takes in profiles, and reports when the application stops. */
final class Collector implements DriverPlugin {
  private static final Duration LAST_PROFILES_LIMIT = Duration.ofSeconds(5);

  private final Inbox inbox = new Inbox();
  private @Nullable Publisher<Report> publisher;
  private @Nullable Refresher<Report> refresher;

  @Override
  public Map<String, String> init(SparkContext spark, PluginContext context) {
    // The one executor of a local run is this JVM, which prints the same figures at exit.
    String report = spark.isLocal() ? "none" : "stderr";
    Settings.takeProblemsOfThisProcess().forEach(Notes::warn);
    Settings job = settingsIn(context.conf());
    publisher =
        new Publisher<>(
            new ReportFormats(), report, Settings.ofThisProcess().threshold(), job.outputs());
    if (job.everyMillis() > 0) {
      Duration every = Duration.ofMillis(job.everyMillis());
      refresher = new Refresher<>(publisher, inbox::mergeSoFar);
      refresher.start(every, every);
    }
    spark.addSparkListener(
        new SparkListener() {
          @Override
          public void onExecutorRemoved(SparkListenerExecutorRemoved removed) {
            inbox.markEnded(removed.executorId());
          }
        });
    return Map.of();
  }

  /** Reads the two settings that are about the whole job's files, as the runtime reads its own. */
  private static Settings settingsIn(SparkConf conf) {
    Properties properties = new Properties();
    for (Tuple2<String, String> entry : conf.getAllWithPrefix("spark.warptime.")) {
      String name = entry._1();
      if (name.equals("output") || name.equals("every")) {
        properties.setProperty("warptime." + name, entry._2());
      } else {
        Notes.warn(
            "spark.warptime."
                + name
                + " is not a setting: only output and every are. Pass the others as"
                + " spark.executorEnv.WARPTIME_NAME");
      }
    }
    Settings settings = Settings.read(properties, Map.of());
    settings.problems().forEach(problem -> Notes.warn("spark." + problem));
    return settings;
  }

  @Override
  public @Nullable Object receive(Object message) {
    inbox.add(Message.fromWire(message));
    return null;
  }

  @Override
  public void shutdown() {
    if (refresher != null) {
      refresher.stop();
    }
    boolean interrupted = false;
    try {
      inbox.awaitLastProfiles(LAST_PROFILES_LIMIT);
    } catch (InterruptedException e) {
      interrupted = true;
    }
    try {
      inbox.merge().ifPresentOrElse(this::publish, () -> Notes.warn("no executor sent a profile"));
    } catch (IOException e) {
      Notes.warn("cannot read an executor's profile: " + e.getMessage());
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void publish(Report report) {
    Publisher<Report> to = Objects.requireNonNull(publisher);
    to.publishTable(report);
    to.publishFiles(report).forEach(file -> Notes.warn("wrote " + file));
  }

  private static final class ReportFormats implements Formats<Report> {
    @Override
    public String table(Report report, double threshold) {
      return report.table(threshold);
    }

    @Override
    public String endingOf(String fileName) throws IOException {
      return Format.of(fileName).ending();
    }

    @Override
    public void write(Report report, String ending, OutputStream out) throws IOException {
      Format.of(ending).write(report, out);
    }
  }
}
