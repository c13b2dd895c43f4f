package dev.warptime.processor;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each fixture in {@code bad} gets exactly the errors that its {@code // Tag: text} comments pin.
 */
class BadFixturesTest {

  @TempDir Path output;

  static List<Fixture> fixtures() throws IOException {
    return Fixture.in("bad");
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("fixtures")
  void isRefusedOnTheUsersOwnLine(Fixture fixture) throws IOException {
    assertPinned(fixture, Toolchain.JAVAC);
  }

  /** Each compiler shows a method's code in its own way. */
  @Test
  void ecjFindsTheSameHazardsOfSubclassing() throws IOException {
    assertPinned(Fixture.named("bad/Subclassing"), Toolchain.ECJ);
  }

  private void assertPinned(Fixture fixture, Toolchain toolchain) throws IOException {
    Pins.assertExactly(fixture, toolchain.compile(fixture, output).problems());
  }

  @Test
  void theAgentIsOfferedOnlyForWhatItCanTime() throws IOException {
    Build build = Toolchain.JAVAC.compile(Fixture.named("bad/AgentCures.java"), output);

    assertThat(build.problems()).hasSize(10);
    assertThat(build.problems().stream().filter(p -> p.message().contains("-javaagent")).toList())
        .hasSize(6);
  }

  @Test
  void aBadOptionIsRefused() throws IOException {
    Build build =
        Toolchain.JAVAC.compile(Fixture.named("good/Solver.java"), output, "-Awarptime.enabled=no");

    assertThat(build.problems().get(0).message())
        .isEqualTo("[WarptimeBadOption] -Awarptime.enabled must be true or false, not \"no\".");
  }

  @Test
  void theErrorListHasEveryTag() throws IOException {
    String list = Files.readString(Path.of("../docs/errors.md"));

    for (Fault fault : Fault.values()) {
      assertThat(list).contains(fault.tagged("").strip().replace('[', '`').replace(']', '`'));
    }
  }
}
