package dev.warptime.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.warptime.Profiler;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Each fixture in {@code good} compiles without a warning, and its {@code check()} passes. */
class GoodFixturesTest {
  @TempDir Path output;

  static List<Fixture> fixtures() throws IOException {
    return Fixture.in("good");
  }

  static Stream<Arguments> fixturesByToolchain() throws IOException {
    return fixtures().stream()
        .flatMap(f -> Arrays.stream(Toolchain.values()).map(t -> Arguments.of(f, t)));
  }

  @ParameterizedTest(name = "{arguments}")
  @MethodSource("fixturesByToolchain")
  void behavesAsTheOriginalAndIsTimed(Fixture fixture, Toolchain toolchain) throws Exception {
    Build build = toolchain.compile(fixture, output).assertClean();

    try (URLClassLoader loader = build.loader()) {
      boolean isInPackage = Files.exists(output.resolve("good/" + fixture + ".class"));
      Method check =
          loader.loadClass((isInPackage ? "good." : "") + fixture).getDeclaredMethod("check");
      check.setAccessible(true);
      Profiler.reset();
      check.invoke(null);
    }
    Expect.timed();
  }

  @ParameterizedTest(name = "{arguments}")
  @MethodSource("fixtures")
  void switchedOffTheSameCodeCompilesAndNoWrapperUsesTheRuntime(Fixture fixture) throws Exception {
    Build build =
        Toolchain.JAVAC.compile(fixture, output, "-Awarptime.enabled=false").assertClean();

    assertThat(build.generated()).isNotEmpty();
    for (String source : build.generated().values()) {
      assertThat(source).doesNotContainMatch("dev\\.warptime\\.(?!annotation)");
    }
  }

  @Test
  void anInheritedAnnotationThatCannotBeHonouredIsReportedAndListed() throws IOException {
    Build build = Toolchain.JAVAC.compile(Fixture.named("good/AcrossPackages"), output);

    assertThat(build.notes().stream().map(Build.Problem::message).toList())
        .contains(
            "[Warptime] TimedAcrossPackages does not time library.Library.internal(), because only its own package can reach it.");
    assertThat(build.generated().get("good/TimedAcrossPackages.java"))
        .contains("<li>{@code leak(Secret)}: library.Library.Secret is not public");
  }

  @ParameterizedTest
  @EnumSource
  void exactlyTheTimersOfLazyResultsAreMarked(Toolchain toolchain) throws IOException {
    Build build = toolchain.compile(Fixture.named("good/LateResults.java"), output);

    List<String> handles =
        build
            .generated()
            .get("good/TimedLateResults.java")
            .lines()
            .filter(line -> line.contains("Profiler.timer("))
            .toList();
    assertThat(handles).hasSize(13);
    for (String handle : handles) {
      assertWithMessage(handle)
          .that(handle.endsWith(".withLazyResult();"))
          .isEqualTo(handle.contains("r.lazy"));
    }
  }

  /** javac gives this warning for any use from another file, and lets no signature suppress it. */
  @Test
  void aSecondTopLevelClassInAFileCostsOnlyTheAuxiliaryClassLint() throws IOException {
    Build build =
        Toolchain.JAVAC.compile(
            Fixture.named("special/AuxiliaryClass.java"), output, "-Xlint:-auxiliaryclass");

    assertThat(build.assertClean().generated()).containsKey("good/TimedSecond.java");
  }

  /** Not under ecj, whose {@code asMemberOf} confuses the two. */
  @Test
  void overloadsThatSubstitutionGivesOneErasureAreLeftOut() throws IOException {
    Build build = Toolchain.JAVAC.compile(Fixture.named("special/SharedErasure.java"), output);

    assertThat(build.assertClean().generated().get("special/TimedSharedErasure_OfLists.java"))
        .contains("{@code save(List)}: an overload has the same erasure");
  }
}
