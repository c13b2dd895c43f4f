package dev.warptime.benchmarks;

import static dev.warptime.benchmarks.Scores.format;

import dev.warptime.internal.text.Grid;
import dev.warptime.processor.WarptimeProcessor;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import javax.annotation.processing.Processor;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** The time spent in the processor, beside that of compiling the wrappers that it wrote. */
final class ProcessorBenchmark {
  private static final int METHODS = 10;

  private long processorNanos;

  private ProcessorBenchmark() {}

  static void report() throws IOException, InterruptedException {
    Grid grid =
        new Grid(
            "Classes",
            List.of("processor, ms", "compiling its output, ms", "ratio", "x the row above"));
    double previous = 0;
    for (int classes : new int[] {100, 1_000, 10_000}) {
      double[] millis = FreshJvm.medians(3, ProcessorBenchmark.class, String.valueOf(classes));
      String growth = previous == 0 ? "" : format(millis[0] / previous, 1);
      grid.add(
          0,
          format(classes, 0),
          List.of(
              format(millis[0], 0),
              format(millis[1], 0),
              format(millis[0] / millis[1], 2),
              growth));
      previous = millis[0];
    }
    grid.render().forEach(System.out::println);
  }

  /** The processor runs cold, as in a build. The compilation after it has a warm javac. */
  public static void main(String[] arguments) throws IOException {
    Path folder = Files.createTempDirectory("warptime");
    Path generated = Files.createDirectory(folder.resolve("generated"));
    List<Path> sources = new ArrayList<>();
    for (int i = 0; i < Integer.parseInt(arguments[0]); i++) {
      sources.add(Files.writeString(folder.resolve("Type" + i + ".java"), source(i)));
    }
    ProcessorBenchmark benchmark = new ProcessorBenchmark();
    compile(
        sources,
        folder,
        List.of(benchmark.timedProcessor()),
        "-proc:only",
        "-s",
        generated.toString());
    compile(sources, folder, List.of(), "-proc:none");
    long start = System.nanoTime();
    compile(
        filesIn(generated).stream().filter(Files::isRegularFile).toList(),
        folder,
        List.of(),
        "-proc:none");
    System.out.println(benchmark.processorNanos / 1e6 + " " + (System.nanoTime() - start) / 1e6);
    for (Path file : filesIn(folder)) {
      Files.delete(file);
    }
  }

  private static String source(int index) {
    StringBuilder source =
        new StringBuilder("package app; import java.util.*; public class Type" + index + "<T> {");
    for (int i = 0; i < METHODS; i++) {
      source.append(
          "@dev.warptime.annotation.Timed public List<T> method"
              + i
              + "(int n, Map<String, ? extends T> m) { return null; }\n");
    }
    return source.append('}').toString();
  }

  private Processor timedProcessor() {
    long start = System.nanoTime();
    Processor processor = new WarptimeProcessor();
    processorNanos += System.nanoTime() - start;
    return (Processor)
        Proxy.newProxyInstance(
            Processor.class.getClassLoader(),
            new Class<?>[] {Processor.class},
            (proxy, method, arguments) -> {
              long entered = System.nanoTime();
              Object result = method.invoke(processor, arguments);
              processorNanos += System.nanoTime() - entered;
              return result;
            });
  }

  private static void compile(
      List<Path> sources, Path classes, List<Processor> processors, String... options)
      throws IOException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    List<String> all = new ArrayList<>(List.of(options));
    all.addAll(
        List.of(
            "-d",
            classes.toString(),
            "-cp",
            classes + File.pathSeparator + System.getProperty("java.class.path")));
    try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, null)) {
      JavaCompiler.CompilationTask task =
          javac.getTask(null, files, null, all, null, files.getJavaFileObjectsFromPaths(sources));
      task.setProcessors(processors);
      if (!task.call()) {
        throw new IllegalStateException("The compilation failed");
      }
    }
  }

  /** Returns everything in a folder, each folder after its contents. */
  private static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.sorted(Comparator.reverseOrder()).toList();
    }
  }
}
