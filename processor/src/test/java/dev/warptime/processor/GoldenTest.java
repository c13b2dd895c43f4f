package dev.warptime.processor;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Generated sources, byte for byte. {@code -Dgoldens=update} writes them anew, for review. */
class GoldenTest {
  @TempDir Path output;

  @ParameterizedTest
  @CsvSource({
    "Solver, true, ''",
    "Solver, false, disabled",
    "Store, true, ''",
    "Statics, true, ''"
  })
  void everyToolchainWritesTheExpectedSource(String name, boolean enabled, String folder)
      throws IOException {
    Path golden =
        Fixture.ROOT.resolve("expected").resolve(folder).resolve("Timed" + name + ".java");
    for (Toolchain toolchain : Toolchain.values()) {
      Path classes = Files.createDirectory(output.resolve(toolchain.name()));
      Build build =
          toolchain.compile(
              Fixture.named("good/" + name + ".java"), classes, "-Awarptime.enabled=" + enabled);
      String source = build.assertClean().generated().get("good/Timed" + name + ".java");
      if ("update".equals(System.getProperty("goldens"))) {
        Files.createDirectories(golden.getParent());
        Files.writeString(golden, source);
      }
      assertThat(source).isEqualTo(Files.readString(golden));
    }
  }
}
