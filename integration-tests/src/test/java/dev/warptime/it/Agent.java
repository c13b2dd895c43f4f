package dev.warptime.it;

import static com.google.common.truth.Truth.assertThat;

import dev.warptime.profile.Profile;
import dev.warptime.report.Report;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** Runs programs under the packaged agent. */
final class Agent {
  static final String JAR =
      Path.of("../extensions/agent/target/warptime-agent.jar").toAbsolutePath().toString();

  /** What a program printed, and its profile. */
  record Run(String out, Profile profile) {
    long calls(String row) {
      return profile.row(row).calls();
    }

    String notes() {
      return String.join("\n", profile.notes());
    }
  }

  private Agent() {}

  /** Returns a jar that the build has copied, so that it is not on the tests' own class path. */
  static String library(String name) {
    return Path.of("target/libraries", name + ".jar").toAbsolutePath().toString();
  }

  static Launch java(Path jdk, String... arguments) {
    return new Launch(
        Stream.concat(
                Stream.of(jdk.resolve("bin/java").toString(), "-Ddev.warptime.laws=true"),
                Stream.of(arguments))
            .toList());
  }

  static Launch java(String... arguments) {
    return java(Path.of(System.getProperty("java.home")), arguments);
  }

  static String[] with(String patterns, String... arguments) {
    return Stream.concat(
            Stream.of("-javaagent:" + JAR + (patterns.isEmpty() ? "" : "=" + patterns)),
            Stream.of(arguments))
        .toArray(String[]::new);
  }

  static Run profile(Launch launch) throws Exception {
    Path json = Files.createTempDirectory("warptime").resolve("run.json");
    try {
      String out = launch.with("WARPTIME_OUTPUT", json.toString()).run().assertSucceeded().out();
      return new Run(out, Report.read(json).profile());
    } finally {
      Files.deleteIfExists(json);
      Files.delete(json.getParent());
    }
  }

  /** Runs a program with and without the agent, and checks that it prints the same. */
  static Run compare(String patterns, String... arguments) throws Exception {
    Run run = profile(java(with(patterns, arguments)));
    assertThat(run.out).isEqualTo(java(arguments).run().assertSucceeded().out());
    return run;
  }

  static void runTool(String tool, Stream<?> arguments) {
    assertThat(
            ToolProvider.findFirst(tool)
                .orElseThrow()
                .run(System.out, System.err, arguments.map(String::valueOf).toArray(String[]::new)))
        .isEqualTo(0);
  }
}
