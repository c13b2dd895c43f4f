package dev.warptime.it;

import static com.google.common.truth.Truth.assertThat;

import dev.warptime.Profiler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the agent to the processor's rules, by running the processor's own fixtures under it. */
class AgentFixturesIT {
  private static final Path PROCESSOR_TESTS = Path.of("../processor/src/test");

  /** Those in which the agent and a wrapper can time the same methods. */
  private static final List<String> FIXTURES =
      List.of(
          "AwkwardText",
          "Bridges",
          "Constructors",
          "Fluent",
          "GenericBounds",
          "InheritedTiming",
          "ObjectMethods",
          "OptingOut",
          "OwnWrapper",
          "RawSupertypes",
          "SharedName",
          "Solver",
          "Substitution",
          "TwoInterfaces",
          "Varargs");

  @TempDir Path classes;

  /** Runs each fixture's own checks of which calls were timed, and under which names. */
  static final class Checks {
    private Checks() {}

    public static void main(String[] fixtures) throws ReflectiveOperationException {
      for (String fixture : fixtures) {
        Method check = Class.forName("good." + fixture).getDeclaredMethod("check");
        check.setAccessible(true);
        Profiler.reset();
        try {
          check.invoke(null);
          System.out.println(fixture);
        } catch (InvocationTargetException e) {
          System.out.println(fixture + ": " + e.getCause());
        }
      }
    }
  }

  /**
   * With wrappers that time, no call may count twice. With wrappers that do not, the agent must do
   * it all.
   */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void eachCallCountsOnceUnderTheProcessorsName(boolean wrappersTime) throws Exception {
    String classPath = System.getProperty("java.class.path");
    Agent.runTool(
        "javac",
        Stream.concat(
            Stream.of(
                "-nowarn",
                "-cp",
                classPath,
                "-processorpath",
                Jars.PROCESSOR,
                "-Awarptime.enabled=" + wrappersTime,
                "-d",
                classes,
                PROCESSOR_TESTS.resolve("java/dev/warptime/processor/Expect.java")),
            FIXTURES.stream()
                .map(name -> PROCESSOR_TESTS.resolve("fixtures/good/" + name + ".java"))));
    String[] arguments =
        Stream.concat(
                Stream.of("-cp", Jars.path(classes, classPath), Checks.class.getName()),
                FIXTURES.stream())
            .toArray(String[]::new);

    assertThat(Agent.java(Agent.with("", arguments)).run().assertSucceeded().out().lines())
        .containsExactlyElementsIn(FIXTURES);
  }
}
