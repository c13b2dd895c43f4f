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

/** Compares what a compiler reported with a fixture's {@code // Tag: text} comments. */
final class Pins {
  private static final Pattern PIN = Pattern.compile("// ([A-Z]\\w+): (.+)$");

  private Pins() {}

  static void assertExactly(Fixture fixture, List<Build.Problem> reported) throws IOException {
    List<Build.Problem> unexplained = new ArrayList<>(reported);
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
}
