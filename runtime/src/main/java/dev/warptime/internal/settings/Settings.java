package dev.warptime.internal.settings;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;

/**
 * What the user chose, by system property {@code warptime.NAME} or else by environment variable
 * {@code WARPTIME_NAME}. A bad value leaves the default in force.
 *
 * @param report {@code stderr}, {@code stdout}, {@code none} or a file's path
 * @param outputs the files to write at exit
 * @param timeline how many events the timeline keeps, or 0 for no timeline
 * @param problems a sentence for each name or value that was refused
 */
public record Settings(
    boolean enabled,
    Sync sync,
    boolean check,
    boolean log,
    NameFilter filter,
    Set<String> measure,
    String report,
    double threshold,
    List<String> outputs,
    int timeline,
    String jfrChoice,
    List<String> problems) {
  static final int DEFAULT_TIMELINE = 250_000;
  static final int MAX_TIMELINE = 2_000_000;

  /** Which timers wait for the device. */
  public enum Sync {
    ANNOTATED,
    ALL,
    NONE;

    public boolean appliesTo(boolean asked) {
      return this == ALL || (this == ANNOTATED && asked);
    }
  }

  /** Splits a list of files, as the setting {@code output} has them. */
  public static List<String> fileNames(String list) {
    return List.copyOf(SettingsReader.split(list));
  }

  /** Whether anything is printed or written at exit. */
  public boolean reportsAtExit() {
    return !report.equals("none") || !outputs.isEmpty();
  }

  /** Whether to watch for recordings. By default, not where only that would prevent unloading. */
  public boolean jfr() {
    boolean staysLoaded =
        reportsAtExit() || Settings.class.getClassLoader() == ClassLoader.getSystemClassLoader();
    return jfrChoice.equals("true") || (jfrChoice.equals("auto") && staysLoaded);
  }

  /** Returns the same settings every time. Their problems are printed the first time. */
  public static Settings ofThisProcess() {
    return ThisProcess.SETTINGS;
  }

  private static final class ThisProcess {
    static final Settings SETTINGS = readAndComplain();
  }

  private static Settings readAndComplain() {
    Settings settings = read(System.getProperties(), System.getenv());
    for (String problem : settings.problems) {
      System.err.println("Warptime: " + problem);
    }
    return settings;
  }

  static Settings read(Properties properties, Map<String, String> environment) {
    SettingsReader reader = new SettingsReader();
    for (Map.Entry<String, String> variable : environment.entrySet()) {
      reader.offer("WARPTIME_", variable.getKey(), variable.getValue());
    }
    for (String key : properties.stringPropertyNames()) {
      reader.offer("warptime.", key, properties.getProperty(key, ""));
    }
    // In the order in which an unknown name's message lists them.
    boolean enabled = reader.choice("enabled", "true", "false").equals("true");
    Sync sync =
        Sync.valueOf(reader.choice("sync", "annotated", "all", "none").toUpperCase(Locale.ROOT));
    boolean check = reader.choice("check", "false", "true").equals("true");
    boolean log = reader.choice("log", "false", "true").equals("true");
    NameFilter filter = new NameFilter(reader.text("filter"));
    Set<String> measure = reader.choices("measure", "cpu", "alloc");
    String report = reader.keywordOrPath("report", "stderr", "stdout", "none");
    double threshold = reader.percent("threshold", 1);
    List<String> outputs = fileNames(reader.text("output"));
    int timeline = reader.capacity("timeline", hasTrace(outputs));
    String jfr = reader.choice("jfr", "auto", "true", "false");
    return new Settings(
        enabled,
        sync,
        check,
        log,
        filter,
        measure,
        report,
        threshold,
        outputs,
        timeline,
        jfr,
        reader.problems());
  }

  /** A loop, because a first lambda would add milliseconds to the first timed call. */
  private static boolean hasTrace(List<String> outputs) {
    for (String file : outputs) {
      if (file.toLowerCase(Locale.ROOT).endsWith(".trace.json")) {
        return true;
      }
    }
    return false;
  }
}
