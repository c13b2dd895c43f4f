package dev.warptime.it;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.warptime.annotation.Timed;
import dev.warptime.annotation.TimedExternal;
import dev.warptime.profile.Metric;
import dev.warptime.profile.Row;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Programs that know nothing of Warptime but its annotations, under the agent. */
@ExtendWith(NeedsOpenCL.class)
class AgentIT {
  private static final String JOCL = Jars.named("jocl");
  private static final String LARGE_LIBRARIES =
      Jars.path(
          Jars.named("guava"),
          Jars.named("failureaccess"),
          Agent.library("kotlin-stdlib"),
          Agent.library("jackson-databind"),
          Agent.library("jackson-core"),
          Agent.library("jackson-annotations"));
  private static final String MOCKITO =
      Jars.path(
          Agent.library("mockito-core"),
          Agent.library("byte-buddy"),
          Agent.library("byte-buddy-agent"),
          Agent.library("objenesis"));

  private static final String MONKEY_ENGINE =
      Jars.path(
          Agent.library("jme3-core"),
          Agent.library("jme3-lwjgl3"),
          Pattern.compile(File.pathSeparator)
              .splitAsStream(System.getProperty("java.class.path"))
              .filter(entry -> entry.matches(".*org.lwjgl.*"))
              .collect(Collectors.joining(File.pathSeparator)));

  private static final String SPRING =
      Jars.path(
          Stream.of(
                  "spring-context",
                  "spring-core",
                  "spring-beans",
                  "spring-aop",
                  "spring-expression",
                  "commons-logging")
              .map(Agent::library)
              .toArray());

  @TempDir static Path classes;
  @TempDir Path folder;

  @BeforeAll
  static void compile() throws IOException {
    String path =
        Jars.path(
            JOCL,
            Jars.named("warptime-annotations"),
            Agent.library("jocl-blast"),
            LARGE_LIBRARIES,
            MOCKITO,
            MONKEY_ENGINE,
            SPRING);
    Agent.runTool(
        "javac",
        Stream.concat(
            Stream.of("-proc:none", "-nowarn", "--release", 17, "-cp", path, "-d", classes),
            Projects.sources("unedited").stream()));
  }

  private static void assertDeviceRows(Agent.Run run) {
    assertThat(run.out()).contains("[8.0, 16.0, 24.0, 32.0]");
    assertThat(Stream.of("kernel:twice", "write", "read", "clFinish").map(run::calls))
        .containsExactly(3L, 1L, 1L, 3L)
        .inOrder();
    assertThat(run.profile().row("kernel:twice").deviceBusyNanos()).isGreaterThan(0);
  }

  @Test
  void annotationsAreHonouredInPlace() throws Exception {
    Agent.Run run = Agent.compare("", "-cp", classes.toString(), "com.acme.Annotated");

    assertThat(
            run.profile().rows().stream()
                .map(row -> row.name().replace("com.acme.Annotated.", "") + " " + row.calls()))
        .containsExactly(
            "factorial 5", "Box.area 1", "Disk.get 1", "divide 2", "later 1", "lazy 1");
    assertThat(run.profile().row("com.acme.Annotated.divide").failures()).isEqualTo(1);
    assertThat(run.profile().costs("com.acme.Annotated.divide").size()).isEqualTo(3);
    assertThat(run.profile().row("lazy").get(Metric.LAZY_CALLS)).isEqualTo(1);
    assertThat(run.profile().completions().stream().map(Row::name)).containsExactly("later");
    assertThat(run.notes()).isEmpty();
  }

  @Test
  void awkwardMethodsDoNoHarmAndCountOnce() throws Exception {
    Agent.Run run = Agent.compare("", "-cp", classes.toString(), "com.acme.Awkward");

    assertThat(Stream.of("step", "thread", "kotlin").map(run::calls))
        .containsExactly(2L, 1L, 1L)
        .inOrder();
    assertThat(run.calls("future")).isAtMost(2);
  }

  /** Calls timed methods through wrappers that cannot see what is behind them, and directly. */
  static final class Wrapped {
    interface Store {
      @Timed("put")
      void put();
    }

    static class Disk implements Store {
      @Override
      public void put() {}
    }

    public static class Library {
      public void work() {
        Thread.onSpinWait();
      }
    }

    @TimedExternal(Library.class)
    static class Wrappers {}

    @SuppressWarnings("WarptimeUntimedInstance")
    public static void main(String[] arguments) {
      Store disk = new Disk();
      Object proxy =
          Proxy.newProxyInstance(
              Store.class.getClassLoader(),
              new Class<?>[] {Store.class},
              (self, method, values) -> method.invoke(disk, values));
      TimedAgentIT_Wrapped_Store.wrap((Store) proxy).put();
      disk.put();
      new TimedAgentIT_Wrapped_Library().work();
      new Library().work();
    }
  }

  @Test
  void aCallCountsOnceBehindAProxyOrAPattern() throws Exception {
    Agent.Run run =
        Agent.profile(Launch.of(Wrapped.class, "-javaagent:" + Agent.JAR + "=*.Library.work"));

    assertThat(run.profile().rows().stream().map(Row::calls)).containsExactly(2L, 2L);
  }

  @Test
  void commandsEqualThoseOfTheSameProgramOnProfiledCl() throws Exception {
    String source = Files.readString(Path.of("src/test/projects/unedited/com/acme/Device.java"));
    Path edited =
        Files.writeString(
            folder.resolve("Device.java"),
            source
                .replace("org.jocl.CL", "dev.warptime.opencl.ProfiledCL")
                .replaceAll(" CL(?=[.:])", " ProfiledCL"));
    Agent.runTool("javac", Stream.of("-proc:none", "-cp", Jars.RUNTIME, "-d", folder, edited));
    String[] onProfiledCl = {
      "-cp", Jars.path(folder, Jars.RUNTIME, Jars.named("warptime-report")), "com.acme.Device"
    };

    Agent.Run unedited = Agent.compare("", "-cp", Jars.path(classes, JOCL), "com.acme.Device");

    assertDeviceRows(unedited);
    assertThat(counts(unedited)).isEqualTo(counts(Agent.profile(Agent.java(onProfiledCl))));
    assertThat(counts(unedited))
        .isEqualTo(counts(Agent.profile(Agent.java(Agent.with("", onProfiledCl)))));
  }

  private static List<String> counts(Agent.Run run) {
    return run.profile().tree().nodes().stream()
        .map(node -> node.row().name() + " " + node.row().calls() + " " + node.row().bytes())
        .sorted()
        .toList();
  }

  @Test
  void aSpringBeanBehindAProxyCountsOnce() throws Exception {
    Agent.Run run = Agent.compare("", "-cp", Jars.path(classes, SPRING), "com.acme.Beans");

    assertThat(run.out()).startsWith("7 true");
    assertThat(run.profile().rows().stream().map(row -> row.name() + " " + row.calls()))
        .containsExactly("com.acme.Beans.Solver.step 1");
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, architectures = "amd64")
  void itWorksWithEachJoclBetweenTheOldestAndTheNewest() throws Exception {
    String libraryPath = OldJoclTest.libraryPath(folder);
    for (int patch = 1; patch <= 5; patch++) {
      String classPath = Jars.path(classes, Agent.library("jocl-2.0." + patch));

      assertDeviceRows(
          Agent.profile(
              Agent.java(Agent.with("", "-cp", classPath, "com.acme.Device"))
                  .with("LD_LIBRARY_PATH", libraryPath)));
    }
  }

  @Test
  void itWorksOnEveryJdk() throws Exception {
    for (Path jdk : Jdks.all()) {
      Agent.Run run =
          Agent.profile(
              Agent.java(
                  jdk, Agent.with("*.upload", "-cp", Jars.path(classes, JOCL), "com.acme.Device")));

      assertDeviceRows(run);
      assertThat(run.calls("com.acme.Device.upload")).isEqualTo(1);
    }
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, architectures = "amd64")
  void aCallOfJoclBlastHasARowAndASpan() throws Exception {
    String[] arguments = {
      "-cp",
      Jars.path(classes, Agent.library("jocl-blast"), "target/old-jocl/jocl-2.0.0.jar"),
      "com.acme.Blast"
    };
    String libraryPath = OldJoclTest.libraryPath(folder);
    Agent.Run run =
        Agent.profile(Agent.java(Agent.with("", arguments)).with("LD_LIBRARY_PATH", libraryPath));

    assertThat(run.out())
        .isEqualTo(Agent.java(arguments).with("LD_LIBRARY_PATH", libraryPath).run().out());

    assertThat(run.out()).contains("[21.0, 41.0, 61.0, 81.0]");
    assertThat(Stream.of("org.jocl.blast.CLBlast.CLBlastSaxpy", "write", "read").map(run::calls))
        .containsExactly(2L, 2L, 1L)
        .inOrder();
    assertThat(run.profile().row("org.jocl.blast.CLBlast.CLBlastSaxpy").deviceSpanNanos())
        .isGreaterThan(0);
  }

  @Test
  void jMonkeyEnginesCommandsAreRecordedThroughLwjgl() throws Exception {
    Agent.Run run =
        Agent.compare(
            "", Lwjgl.OPTION, "-cp", Jars.path(classes, MONKEY_ENGINE), "com.acme.Monkey");

    assertThat(run.out()).startsWith("5");
    assertThat(
            run.profile().commands().stream()
                .map(row -> row.name() + " " + row.calls() + " " + row.bytes()))
        .containsExactly("kernel:next 5 0", "write 1 64", "read 1 64");
    assertThat(run.profile().row("kernel:next").deviceBusyNanos()).isGreaterThan(0);
  }

  @Test
  void aNativeMethodThatIsCalledDirectlyHasARowAndASpan() throws Exception {
    Agent.Run run = Agent.compare("", "-cp", Jars.path(classes, JOCL), "com.acme.Unlinked");

    for (String name : List.of("com.acme.Unlinked.transform", "com.acme.Unlinked.reduce")) {
      assertThat(run.profile().row(name).failures()).isEqualTo(1);
      assertThat(run.profile().row(name).has(Metric.DEVICE_SPAN)).isTrue();
    }
  }

  @Test
  void patternsLeaveOutWhatIsTooShortAndSaySo() throws Exception {
    Agent.Run run =
        Agent.profile(
            Agent.java(
                Agent.with(
                    "com.acme.Busy.*,-*.ignored,org.nothing.*",
                    "-cp",
                    Jars.path(classes, JOCL),
                    "com.acme.Busy")));

    assertThat(run.profile().rows().stream().map(Row::name))
        .containsExactly("com.acme.Busy.main", "com.acme.Busy.step", "com.acme.Busy.mark");
    assertThat(run.calls("com.acme.Busy.mark")).isEqualTo(2_000_000);
    assertThat(run.profile().rows().stream().mapToLong(Row::exclusiveNanos).sum())
        .isEqualTo(run.profile().row("com.acme.Busy.main").inclusiveNanos());
    assertThat(run.notes()).contains("their time is their callers': com.acme.Busy.tiny.");
    assertThat(run.notes()).contains("not timed: com.acme.Busy.trivial.");
    assertThat(run.notes()).contains("\"org.nothing.*\" matches no method");
  }

  @Test
  void everyClassOfLargeLibrariesPassesTheVerifierAndWorksAsBefore() throws Exception {
    Agent.Run run =
        Agent.compare(
            "*",
            "-Djars=" + LARGE_LIBRARIES,
            "-cp",
            Jars.path(classes, LARGE_LIBRARIES),
            "com.acme.Libraries");

    assertThat(run.out()).containsMatch("(?m)^\\d{4} classes");
    assertThat(run.notes()).doesNotContain("run unchanged");
    for (String library : List.of("com.google.", "com.fasterxml.", "kotlin.")) {
      assertWithMessage(library)
          .that(run.profile().rows().stream().anyMatch(row -> row.name().startsWith(library)))
          .isTrue();
    }
  }

  @Test
  void itWorksBesideJacocoAndMockito() throws Exception {
    Path coverage = folder.resolve("jacoco.exec");
    Agent.Run run =
        Agent.compare(
            "",
            "-javaagent:"
                + Agent.library("org.jacoco.agent-runtime")
                + "=includes=com.acme.*,destfile="
                + coverage,
            "-javaagent:" + Agent.library("mockito-core"),
            "-cp",
            Jars.path(classes, MOCKITO),
            "com.acme.Mocking");

    assertThat(run.out()).startsWith("7 2 3");
    assertThat(run.profile().rows().stream().map(row -> row.name() + " " + row.calls()))
        .containsExactly("com.acme.Annotated.Disk.get 2");
    assertThat(Files.readString(coverage, StandardCharsets.ISO_8859_1))
        .contains("com/acme/Annotated$Disk");
  }

  @Test
  void itWorksInASpringBootJarThatHasItsOwnJoclAndRuntime() throws Exception {
    Path root = folder.resolve("root");
    Path libraries = Files.createDirectories(root.resolve("BOOT-INF/lib"));
    Agent.runTool("jar", Stream.of("cf", libraries.resolve("app.jar"), "-C", classes, "."));
    Files.copy(Path.of(JOCL), libraries.resolve("jocl.jar"));
    Files.copy(Path.of(Jars.named("warptime-runtime")), libraries.resolve("runtime.jar"));
    Path manifest =
        Files.writeString(
            folder.resolve("manifest"),
            "Main-Class: org.springframework.boot.loader.launch.JarLauncher\nStart-Class: com.acme.Device\n");
    Path jar = Files.copy(Path.of(Agent.library("spring-boot-loader")), folder.resolve("boot.jar"));
    Agent.runTool("jar", Stream.of("um0f", manifest, jar, "-C", root, "."));

    assertDeviceRows(Agent.profile(Agent.java(Agent.with("", "-jar", jar.toString()))));
  }

  @Test
  void itWorksInANamedModule() throws Exception {
    Path jar = folder.resolve("app.jar");
    Path module =
        Files.writeString(folder.resolve("module-info.java"), "module app { requires jocl; }");
    Path jocl = Files.copy(Path.of(JOCL), folder.resolve("jocl.jar"));
    Agent.runTool(
        "javac",
        Stream.of(
            "-nowarn",
            "-p",
            jocl,
            "-d",
            folder.resolve("out"),
            module,
            "src/test/projects/unedited/com/acme/Device.java"));
    Agent.runTool("jar", Stream.of("cf", jar, "-C", folder.resolve("out"), "."));

    assertDeviceRows(
        Agent.profile(
            Agent.java(Agent.with("", "-p", Jars.path(jar, jocl), "-m", "app/com.acme.Device"))));
  }

  /** Runs the program in a class loader of its own, which may be cut off from the system's. */
  static final class PlugInHost {
    private PlugInHost() {}

    public static void main(String[] arguments) throws Exception {
      URL[] path = {Path.of(arguments[0]).toUri().toURL(), Path.of(arguments[1]).toUri().toURL()};
      ClassLoader parent =
          Boolean.getBoolean("isolated")
              ? ClassLoader.getPlatformClassLoader()
              : ClassLoader.getSystemClassLoader();
      new URLClassLoader(path, parent)
          .loadClass("com.acme.Device")
          .getMethod("main", String[].class)
          .invoke(null, (Object) arguments);
    }
  }

  private static Launch plugIn(boolean isIsolated) {
    return Agent.java(
        Agent.with(
            "",
            "-Disolated=" + isIsolated,
            "-cp",
            "target/test-classes",
            PlugInHost.class.getName(),
            classes.toString(),
            JOCL));
  }

  @Test
  void itWorksInAPlugIn() throws Exception {
    assertDeviceRows(Agent.profile(plugIn(/* isIsolated= */ false)));
  }

  @Test
  void aClassThatCannotBeRewrittenRunsUnchangedAndIsNamed() throws Exception {
    Launch.Result result = plugIn(/* isIsolated= */ true).run().assertSucceeded();

    assertThat(result.out()).contains("[8.0, 16.0, 24.0, 32.0]");
    assertThat(result.err()).contains("nothing was recorded");
    assertThat(result.err()).containsMatch("run unchanged.*class loader.*: com.acme.Device");
  }
}
