package dev.warptime.internal.output;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.warptime.Profiler;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class NothingRecordedTest {
  @TempDir Path folder;

  static final class Program {
    private Program() {}

    public static void main(String[] arguments) {
      Profiler.timer("work").open().close();
      if (Boolean.getBoolean("reset")) {
        Profiler.reset();
      }
    }
  }

  private String printedWith(String... options) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(options));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Program.class.getName()));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    return new String(builder.start().getInputStream().readAllBytes(), UTF_8);
  }

  private String toFile() {
    return "-Dwarptime.report=" + folder.resolve("run.txt");
  }

  @Test
  void anEmptyOutputIsExplained() throws IOException {
    assertThat(printedWith("-Dreset=true", "-Dwarptime.output=" + folder.resolve("run.json")))
        .containsMatch("nothing was recorded.*new TimedSolver.*ProfiledCL.*-javaagent");
  }

  @Test
  void aNoteOnTheFilterIsNoRecord() throws IOException {
    assertThat(printedWith(toFile(), "-Dwarptime.filter=other"))
        .containsMatch("nothing was recorded.*warptime.filter");
  }

  @Test
  void profilingThatIsOffIsNamedAsTheCause() throws IOException {
    assertThat(printedWith(toFile(), "-Dwarptime.enabled=false"))
        .contains("nothing was recorded, because warptime.enabled is false");
  }

  @Test
  void nothingIsSaidByDefaultOrWhenThereAreFigures() throws IOException {
    assertThat(printedWith("-Dreset=true")).doesNotContain("Warptime");
    assertThat(printedWith(toFile())).doesNotContain("Warptime");
  }
}
