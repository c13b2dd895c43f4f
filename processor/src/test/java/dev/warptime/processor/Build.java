package dev.warptime.processor;

import static com.google.common.truth.Truth.assertWithMessage;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The outcome of a compilation.
 *
 * @param output the folder with its class files and generated sources
 * @param problems its errors and warnings
 */
record Build(Path output, List<Problem> problems, List<Problem> notes) {

  record Problem(String file, long line, String message) {}

  Build assertClean() {
    assertWithMessage("errors and warnings").that(problems).isEmpty();
    return this;
  }

  /** Returns the generated sources by their paths. */
  Map<String, String> generated() throws IOException {
    Map<String, String> sources = new TreeMap<>();
    try (Stream<Path> files = Files.walk(output)) {
      for (Path file : files.filter(f -> f.toString().endsWith(".java")).toList()) {
        sources.put(output.relativize(file).toString().replace('\\', '/'), Files.readString(file));
      }
    }
    return sources;
  }

  URLClassLoader loader() throws IOException {
    return new URLClassLoader(new URL[] {output.toUri().toURL()}, Build.class.getClassLoader());
  }
}
