package dev.warptime.processor;

import static com.google.common.truth.Truth.assertThat;

import dev.warptime.Profiler;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Runs the manual's samples that name their file. They need frameworks that only this module has.
 */
class FrameworkSamplesTest {
  @TempDir Path output;

  @ParameterizedTest
  @CsvSource({
    "SpringApp, Solver.step",
    "GuiceApp, Solver.step",
    "KotlinApp, kotlin.sequences.Sequence.iterator"
  })
  void compilesWithNoNoteAndIsTimed(String name, String timer) throws Exception {
    Matcher sample =
        Pattern.compile("(?ms)^```java " + name + "\\.java\\R(.*?)^```$")
            .matcher(Files.readString(Path.of("../docs/integrations.md")));
    assertThat(sample.find()).isTrue();
    Path source = Files.writeString(output.resolve(name + ".java"), sample.group(1));

    Build build =
        Toolchain.JAVAC.compile(List.of(source), output, List.of("-Xlint:-auxiliaryclass"));

    assertThat(build.assertClean().notes()).isEmpty();
    ClassLoader usual = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader loader = build.loader()) {
      Thread.currentThread().setContextClassLoader(loader);
      Profiler.reset();
      loader.loadClass(name).getMethod("main", String[].class).invoke(null, (Object) new String[0]);
    } finally {
      Thread.currentThread().setContextClassLoader(usual);
    }
    Expect.timed(timer);
  }
}
