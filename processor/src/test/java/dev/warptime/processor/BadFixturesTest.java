package dev.warptime.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each fixture in {@code bad} gets exactly the errors that its {@code // Tag: text} comments pin.
 */
class BadFixturesTest {
  private static final Pattern PIN = Pattern.compile("// ([A-Z]\\w+): (.+)$");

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
    List<Build.Problem> unexplained =
        new ArrayList<>(toolchain.compile(fixture, output).problems());
    assertThat(unexplained).isNotEmpty();

    for (Path source : fixture.sources()) {
      List<String> lines = Files.readAllLines(source);
      for (int line = 1; line <= lines.size(); line++) {
        Matcher pin = PIN.matcher(lines.get(line - 1));
        if (pin.find()) {
          takePinned(unexplained, source, line, pin.group(1), pin.group(2));
        }
      }
    }
    assertThat(unexplained).isEmpty();
  }

  /** The tag {@code Javac} pins an error of the compiler's own. */
  private static void takePinned(
      List<Build.Problem> problems, Path source, int line, String tag, String text) {
    String start = tag.equals("Javac") ? "" : "[Warptime" + tag + "] ";
    Optional<Build.Problem> match =
        problems.stream()
            .filter(p -> source.endsWith(p.file()) && p.line() == line)
            .filter(p -> p.message().startsWith(start) && p.message().contains(text))
            .findFirst();
    assertWithMessage("%s on line %s, among %s", tag, line, problems).that(match).isPresent();
    problems.remove(match.get());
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
