package dev.warptime.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Puts every public type of some JDK packages under {@code @TimedExternal}. */
class JdkTypesTest {
  private static final List<String> PACKAGES =
      List.of(
          "java.base/java/io",
          "java.base/java/lang",
          "java.base/java/nio",
          "java.base/java/nio/channels",
          "java.base/java/nio/file",
          "java.base/java/util",
          "java.base/java/util/concurrent",
          "java.base/java/util/concurrent/atomic",
          "java.base/java/util/concurrent/locks",
          "java.base/java/util/function",
          "java.base/java/util/stream",
          "java.sql/java/sql");

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void eachCompilesWithoutAWarningOrGetsOneClearRefusal(Toolchain toolchain) throws Exception {
    Map<String, Path> requests = new TreeMap<>();
    for (Class<?> type : publicTypes()) {
      Path source = request(type);
      requests.put(source.getFileName().toString(), source);
    }

    for (Build.Problem refusal :
        compile(toolchain, requests.values(), "first", "-proc:only").problems()) {
      assertWithMessage("%s", refusal)
          .that(refusal.message())
          .containsMatch(
              "^\\[Warptime(FinalType|SealedType|NoConstructor|AnnotationType|Record|Enum|HiddenType)] ");
      assertWithMessage("the only refusal: %s", refusal)
          .that(requests.remove(refusal.file()))
          .isNotNull();
    }
    Build build = compile(toolchain, requests.values(), "second").assertClean();

    assertThat(requests.size()).isAtLeast(500);
    assertThat(build.generated()).hasSize(requests.size());
    try (URLClassLoader loader = build.loader()) {
      for (String source : build.generated().keySet()) {
        // Initialising runs the verifier.
        Class.forName(source.replace(".java", "").replace('/', '.'), true, loader);
      }
    }
  }

  private Build compile(
      Toolchain toolchain, Collection<Path> sources, String output, String... options)
      throws IOException {
    return toolchain.compile(
        List.copyOf(sources), Files.createDirectory(folder.resolve(output)), List.of(options));
  }

  private Path request(Class<?> type) throws IOException {
    String name = "Wrap_" + type.getCanonicalName().replace('.', '_');
    String source =
        "package for_%s; @dev.warptime.annotation.TimedExternal(%s.class) @SuppressWarnings({\"deprecation\", \"removal\", \"WarptimeGetClassEquals\", \"WarptimeSerializationHook\"}) class %s {}"
            .formatted(type.getPackageName(), type.getCanonicalName(), name);
    return Files.writeString(folder.resolve(name + ".java"), source);
  }

  private static List<Class<?>> publicTypes() throws Exception {
    List<Class<?>> types = new ArrayList<>();
    for (String name : PACKAGES) {
      try (Stream<Path> files = Files.list(Path.of(URI.create("jrt:/" + name)))) {
        for (Path file : files.filter(f -> f.toString().endsWith(".class")).toList()) {
          String binaryName =
              file.subpath(2, file.getNameCount())
                  .toString()
                  .replace(".class", "")
                  .replace('/', '.');
          types.add(Class.forName(binaryName, false, ClassLoader.getPlatformClassLoader()));
        }
      }
    }
    types.removeIf(type -> !isUsable(type));
    return types;
  }

  /** A program cannot even name a preview API without a compiler flag. */
  private static boolean isUsable(Class<?> type) {
    return type == null
        || (Modifier.isPublic(type.getModifiers())
            && !isPreview(type)
            && isUsable(type.getEnclosingClass()));
  }

  private static boolean isPreview(Class<?> type) {
    try (InputStream bytes =
        type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
      return new String(bytes.readAllBytes(), StandardCharsets.ISO_8859_1)
          .contains("PreviewFeature;");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
