package dev.warptime.processor;

import static com.google.common.truth.Truth.assertThat;

import dagger.internal.codegen.ComponentProcessor;
import dev.warptime.Profiler;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The processor beside Dagger's, and inside a build tool's wrapping. */
class OtherProcessorsTest {
  @TempDir Path output;

  @Test
  void daggerBuildsTheSameGraphFromWrappers() throws Exception {
    Build build =
        Toolchain.javac(
                Fixture.named("special/DaggerGraph.java").sources(),
                output,
                List.of(),
                new WarptimeProcessor(),
                new ComponentProcessor())
            .assertClean();

    try (URLClassLoader loader = build.loader()) {
      Profiler.reset();
      loader.loadClass("special.DaggerGraph").getMethod("check").invoke(null);
    }
  }

  @Test
  void sourcesAreReadThroughAnEnvironmentThatIsNotJavacsOwn() throws Exception {
    Processor processor = new WarptimeProcessor();
    Processor wrapping =
        proxy(
            Processor.class,
            (self, method, arguments) -> {
              if (method.getName().equals("init")) {
                Object javac = arguments[0];
                arguments[0] = proxy(ProcessingEnvironment.class, (s, m, a) -> m.invoke(javac, a));
              }
              return method.invoke(processor, arguments);
            });
    Path source =
        Files.writeString(
            output.resolve("Point.java"),
            """
            @dev.warptime.annotation.Timed
            class Point {
              public boolean equals(Object other) { return getClass().isInstance(other); }
            }
            """);

    Build build = Toolchain.javac(List.of(source), output, List.of(), wrapping);

    assertThat(build.problems().get(0).message()).startsWith("[WarptimeGetClassEquals] ");
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(
        Proxy.newProxyInstance(
            OtherProcessorsTest.class.getClassLoader(), new Class<?>[] {type}, handler));
  }
}
