package dev.warptime.internal.settings;

import static com.google.common.truth.Truth.assertThat;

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
