package dev.warptime.it;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The small programs that the build tests compile. */
final class Projects {
  private static final Path ROOT = Path.of("src/test/projects").toAbsolutePath();

  private Projects() {}

  static List<String> sources(String project) throws IOException {
    return filesIn(ROOT.resolve(project)).stream().map(Path::toString).toList();
  }

  static void copy(String project, Path target) throws IOException {
    for (Path file : filesIn(ROOT.resolve(project))) {
      Path copy = target.resolve(ROOT.resolve(project).relativize(file));
      Files.createDirectories(copy.getParent());
      Files.copy(file, copy);
    }
  }

  static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(Files::isRegularFile).sorted().toList();
    }
  }
}
