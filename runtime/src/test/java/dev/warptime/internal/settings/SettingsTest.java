package dev.warptime.internal.settings;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class SettingsTest {

  private static Settings read(Map<String, String> properties, Map<String, String> environment) {
    Properties system = new Properties();
    system.putAll(properties);
    return Settings.read(system, environment);
  }

  @Test
  void defaultsRecordAndPrintToStandardError() {
    Settings settings = read(Map.of("java.home", "x"), Map.of("PATH", "y", "WARPTIME_REPORT", ""));

    assertThat(settings.enabled()).isTrue();
    assertThat(settings.sync()).isEqualTo(Settings.Sync.ANNOTATED);
    assertThat(settings.report()).isEqualTo("stderr");
    assertThat(settings.threshold()).isEqualTo(1.0);
    assertThat(settings.problems()).isEmpty();
  }

  @Test
  void aPropertyBeatsTheEnvironmentAndKeywordsIgnoreCase() {
    Settings settings =
        read(
            Map.of("warptime.sync", " None ", "warptime.report", "Out.txt"),
            Map.of(
                "WARPTIME_SYNC", "all", "WARPTIME_ENABLED", "FALSE", "WARPTIME_THRESHOLD", "0.5"));

    assertThat(settings.sync()).isEqualTo(Settings.Sync.NONE);
    assertThat(settings.report()).isEqualTo("Out.txt");
    assertThat(settings.enabled()).isFalse();
    assertThat(settings.threshold()).isEqualTo(0.5);
  }

  @Test
  void badValuesAndUnknownNamesAreReportedWithTheValidOnes() {
    Settings settings =
        read(
            Map.of("warptime.sync", "yes", "warptime.treshold", "2"),
            Map.of("WARPTIME_THRESHOLD", "NaN"));

    assertThat(settings.sync()).isEqualTo(Settings.Sync.ANNOTATED);
    assertThat(settings.threshold()).isEqualTo(1.0);
    assertThat(settings.problems().subList(0, 2))
        .containsExactly(
            "warptime.sync must be one of annotated, all, none, not \"yes\". Using annotated.",
            "WARPTIME_THRESHOLD must be a number from 0 to 100, such as 0.5, not \"NaN\". Using 1.");
    assertThat(settings.problems().get(2))
        .startsWith("warptime.treshold is not a setting. The settings are enabled, sync,");
  }

  private static Settings understood(String name, String value) {
    Settings settings = read(Map.of("warptime." + name, value), Map.of("WARPTIME_OUTPUT", "o.txt"));
    assertWithMessage(value).that(settings.problems()).isEmpty();
    return settings;
  }

  private static String problemWith(String name, String value) {
    return String.join("\n", read(Map.of("warptime." + name, value), Map.of()).problems());
  }

  @Test
  void wordsForAPlaceAreNeverTakenForAFile() {
    Map.of(
            "none", List.of("no", "0", "OFF", "false", "null", "'none'"),
            "stderr", List.of("console", "1", "yes", "true", "System.err", "\"err\""),
            "stdout", List.of("-", "out", "System.out"))
        .forEach(
            (place, words) ->
                words.forEach(
                    word -> assertThat(understood("report", word).report()).isEqualTo(place)));
    for (String word : List.of("stdot", "2", "0.5", "table", "stdout,run.txt", "a.txt;b.txt")) {
      assertThat(read(Map.of("warptime.report", word), Map.of()).report()).isEqualTo("stderr");
      assertThat(problemWith("report", word)).contains("not \"" + word + "\"");
    }
    for (String path : List.of("./table", "run.log", "logs/run", "run-%p", "/dev/stdout")) {
      assertThat(understood("report", path).report()).isEqualTo(path);
    }
  }

  @Test
  void aReportWithAnotherFormatsEndingGetsThatFormat() {
    Settings settings = understood("report", "run.HTML");

    assertThat(settings.outputs()).containsExactly("o.txt", "run.HTML");
    assertThat(settings.report()).isEqualTo("stderr");
  }

  @Test
  void listsOfFilesAreReadHoweverTheyArePartedOrQuoted() {
    for (String list :
        List.of(
            "a.json;b.csv",
            "a.json b.csv",
            "a.json:b.csv",
            "\"a.json,b.csv\"",
            "'a.json' 'b.csv'",
            "[\"a.json\", \"b.csv\"]",
            "a.json\r\nb.csv;a.json;",
            "file:a.json,b.csv")) {
      assertWithMessage(list).that(Settings.fileNames(list)).containsExactly("a.json", "b.csv");
    }
    assertThat(Settings.fileNames("C:\\my runs\\12:30.json")).hasSize(1);
    assertThat(Settings.fileNames("file:///runs/a.json")).containsExactly("/runs/a.json");
    assertThat(understood("output", "none").outputs()).isEmpty();
  }

  @Test
  void aTildeIsTheHomeFolder() {
    String home = System.getProperty("user.home");

    assertThat(understood("output", "a.csv, '~/run.json'").outputs()).contains(home + "/run.json");
    assertThat(understood("report", "~/run.txt").report()).isEqualTo(home + "/run.txt");
  }

  @Test
  void aNameThatWasMeantForAShellIsPointedOut() {
    for (String name :
        List.of(
            "$HOME/a.json", "a-%h.json", "{rank}.csv", "\"a.json", "=a.json", "*.csv", ".json")) {
      assertWithMessage(name).that(FileNames.oddityOf(name)).isNotNull();
    }
    assertThat(FileNames.oddityOf("my runs/n=5 (cold).%r.%p.json")).isNull();
  }

  @Test
  void switchesAndNumbersAreReadAsPeopleWriteThem() {
    assertThat(understood("enabled", "0").enabled()).isFalse();
    assertThat(understood("check", "\"Yes\"").check()).isTrue();
    assertThat(understood("sync", "off").sync()).isEqualTo(Settings.Sync.NONE);
    assertThat(understood("jfr", "no").jfr()).isFalse();
    assertThat(understood("threshold", "0.5 %").threshold()).isEqualTo(0.5);
    assertThat(understood("measure", "both").measure()).containsExactly("cpu", "alloc");
    assertThat(understood("measure", "cpu; alloc").measure()).containsExactly("cpu", "alloc");
    assertThat(understood("timeline", "1").timeline()).isEqualTo(250_000);
    assertThat(understood("timeline", "500k").timeline()).isEqualTo(500_000);
    assertThat(understood("timeline", "1,000,000").timeline()).isEqualTo(1_000_000);
    assertThat(read(Map.of("WARPTIME_LOG", "on"), Map.of()).log()).isTrue();
    assertThat(problemWith("log", "")).contains("write warptime.log=true");
  }

  @Test
  void anIntervalNeedsItsUnit() {
    Map.of("60s", 60_000, "1.5 min", 90_000, "250ms", 250, "2H", 7_200_000, "PT1M", 60_000, "0", 0)
        .forEach(
            (text, millis) ->
                assertThat(understood("every", text).everyMillis()).isEqualTo(millis));
    for (String text : List.of("60", "-1s", "1ms", "true", "5 weeks", "-PT1S")) {
      assertThat(problemWith("every", text)).contains("with its unit, such as 60s");
    }
  }

  @Test
  void settingsThatCannotWorkTogetherAreReportedAtOnce() {
    assertThat(problemWith("every", "60s")).contains("has no file to rewrite");
    assertThat(
            read(Map.of("warptime.timeline", "off"), Map.of("WARPTIME_OUTPUT", "a.trace.json"))
                .problems())
        .containsExactly("warptime.timeline is off, so there will be nothing for a .trace.json.");
  }

  @Test
  void aTimelineIsRecordedOnlyWhenAskedForOrNeeded() {
    Function<Map<String, String>, Integer> capacity =
        environment -> Settings.read(new Properties(), environment).timeline();

    assertThat(capacity.apply(Map.of("WARPTIME_OUTPUT", "a.json, a.html"))).isEqualTo(0);
    assertThat(capacity.apply(Map.of("WARPTIME_OUTPUT", "a.json, a.Trace.json,")))
        .isEqualTo(250_000);
    assertThat(capacity.apply(Map.of("WARPTIME_TIMELINE", "TRUE"))).isEqualTo(250_000);
    assertThat(capacity.apply(Map.of("WARPTIME_TIMELINE", "5000"))).isEqualTo(5000);
    assertThat(
            Settings.read(new Properties(), Map.of("WARPTIME_TIMELINE", "9000000"))
                .problems()
                .get(0))
        .contains("up to 2000000");
  }
}
