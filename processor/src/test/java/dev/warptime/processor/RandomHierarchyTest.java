package dev.warptime.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.warptime.Profiler;
import java.lang.reflect.Method;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RandomHierarchyTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void aWrapperGivesTheSameResultsAndThrowablesAndCountsEachCallOnce(Toolchain toolchain)
      throws Exception {
    List<RandomHierarchy> hierarchies =
        LongStream.range(0, 150).mapToObj(RandomHierarchy::new).toList();
    List<Path> sources = new ArrayList<>();
    for (RandomHierarchy hierarchy : hierarchies) {
      Path home = Files.createDirectory(folder.resolve(hierarchy.packageName()));
      sources.add(Files.writeString(home.resolve("Types.java"), hierarchy.source()));
    }
    Build build =
        toolchain
            .compile(sources, Files.createDirectory(folder.resolve("out")), List.of())
            .assertClean();

    int timedCalls = 0;
    try (URLClassLoader loader = build.loader()) {
      for (RandomHierarchy hierarchy : hierarchies) {
        timedCalls +=
            compare(
                hierarchy,
                loader
                    .loadClass(hierarchy.packageName() + ".Types")
                    .getMethod("run", boolean.class));
      }
    }
    assertThat(timedCalls).isGreaterThan(1000);
  }

  private static int compare(RandomHierarchy hierarchy, Method run) throws Exception {
    Profiler.reset();
    List<?> trace = (List<?>) run.invoke(null, false);
    assertWithMessage("%s", hierarchy.source()).that(run.invoke(null, true)).isEqualTo(trace);

    List<String> expected = new ArrayList<>();
    for (int method = 0; method < RandomHierarchy.METHODS; method++) {
      int calls = Collections.frequency(trace, "call " + method);
      hierarchy
          .timerOf(method)
          .ifPresent(timer -> expected.addAll(Collections.nCopies(calls, timer)));
    }
    Expect.timed(expected.toArray(String[]::new));
    return expected.size();
  }
}
