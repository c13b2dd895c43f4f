package dev.warptime.processor;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each fixture in {@code bypassing} compiles, with exactly the notes that its comments pin. */
class BypassNotesTest {
  @TempDir Path output;

  static List<Fixture> fixtures() throws IOException {
    return Fixture.in("bypassing");
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("fixtures")
  void isNotedAtItsLineAndPassesWerror(Fixture fixture) throws IOException {
    Build build = Toolchain.JAVAC.compile(fixture, output, "-Werror").assertClean();

    Pins.assertExactly(fixture, build.notes());
  }

  @Test
  void aBuildThatNeverUsesProfiledClMayCallCl() throws IOException {
    Build build = Toolchain.JAVAC.compile(Fixture.named("bypassing/MixedCl/Early.java"), output);

    assertThat(build.assertClean().notes()).isEmpty();
  }

  @Test
  void anotherProcessorsCodeGetsNoNoteEvenIfItIsNotMarked() throws IOException {
    List<Path> mesh = Fixture.named("bypassing/Instances").librarySources();

    Build build =
        Toolchain.javac(mesh, output, List.of(), new FactoryWriter(), new WarptimeProcessor());

    assertThat(build.assertClean().generated().keySet())
        .containsExactly("Factory.java", "library/TimedMesh.java");
    assertThat(build.notes()).isEmpty();
  }

  @Test
  void brokenCodeGetsOnlyTheCompilersOwnErrors() throws IOException {
    Path source =
        Files.writeString(
            output.resolve("Broken.java"),
            """
            class Broken {
              @jakarta.inject.Named static class Bean extends Missing {}
              static class Loop extends Loop {}
              @SuppressWarnings(MISSING) void run() {
                org.jocl.CL.clFinish(null);
                org.jocl.CL.clFinish(1, 2);
                new Missing() {};
                new Bean(3);
                Runnable make = Missing::new;
                Missing.call(int[].class);
              }
            }
            """);

    Build build =
        Toolchain.JAVAC.compile(List.of(source), output, List.of("-XDshould-stop.ifError=FLOW"));

    assertThat(build.problems()).isNotEmpty();
    assertThat(build.problems().toString()).doesNotContain("Warptime");
    assertThat(build.notes()).isEmpty();
  }

  @SupportedAnnotationTypes("dev.warptime.annotation.Timed")
  private static final class FactoryWriter extends AbstractProcessor {
    @Override
    public SourceVersion getSupportedSourceVersion() {
      return SourceVersion.latestSupported();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
      if (!annotations.isEmpty()) {
        try (Writer file = processingEnv.getFiler().createSourceFile("Factory").openWriter()) {
          file.write("class Factory { Object mesh = new library.Mesh(); }");
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
      return false;
    }
  }
}
