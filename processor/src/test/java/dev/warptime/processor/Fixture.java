package dev.warptime.processor;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Sources named for the hazard that they hold: one file, or a folder. A folder's {@code lib} is
 * compiled first, so that its types arrive as class files.
 */
record Fixture(Path path) {
  static final Path ROOT = Path.of("src/test/fixtures");

  static List<Fixture> in(String folder) throws IOException {
    try (Stream<Path> entries = Files.list(ROOT.resolve(folder))) {
      return entries.sorted().map(Fixture::new).toList();
    }
  }

  static Fixture named(String path) {
    return new Fixture(ROOT.resolve(path));
  }

  List<Path> sources() throws IOException {
    return javaFiles().stream().filter(file -> !isLibrary(file)).toList();
  }

  List<Path> librarySources() throws IOException {
    return javaFiles().stream().filter(this::isLibrary).toList();
  }

  private boolean isLibrary(Path file) {
    return file.startsWith(path.resolve("lib"));
  }

  private List<Path> javaFiles() throws IOException {
    try (Stream<Path> files = Files.walk(path)) {
      return files.filter(file -> file.toString().endsWith(".java")).sorted().toList();
    }
  }

  @Override
  public String toString() {
    return path.getFileName().toString().replace(".java", "");
  }
}
