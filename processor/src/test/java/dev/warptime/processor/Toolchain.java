package dev.warptime.processor;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import com.google.testing.compile.JavaFileObjects;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.annotation.processing.Processor;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;
import org.eclipse.jdt.core.compiler.batch.BatchCompiler;

/** Compiles with the processor, and with every warning turned on. */
enum Toolchain {
  JAVAC {
    @Override
    Build compile(List<Path> sources, Path output, List<String> options) throws IOException {
      return javac(sources, output, options, new WarptimeProcessor());
    }
  },

  /** Eclipse's compiler. Its warnings count in wrappers only: fixtures are odd on purpose. */
  ECJ {
    @Override
    Build compile(List<Path> sources, Path output, List<String> options) throws IOException {
      List<String> all =
          new ArrayList<>(
              List.of(
                  "-" + Runtime.version().feature(), "-maxProblems", "9999", "-encoding", "UTF-8"));
      all.addAll(
          List.of("-processor", WarptimeProcessor.class.getName(), "-cp", classPath(output)));
      all.addAll(List.of("-d", output.toString(), "-s", output.toString(), "-Xemacs"));
      all.addAll(options);
      sources.forEach(source -> all.add(source.toString()));
      StringWriter log = new StringWriter();
      boolean succeeded =
          BatchCompiler.compile(
              all.toArray(String[]::new), new PrintWriter(log), new PrintWriter(log), null);
      List<Build.Problem> problems = new ArrayList<>();
      Matcher line = ECJ_PROBLEM.matcher(log.toString());
      while (line.find()) {
        if (line.group(3).equals("error") || line.group(1).startsWith("Timed")) {
          problems.add(
              new Build.Problem(line.group(1), Long.parseLong(line.group(2)), line.group(4)));
        }
      }
      if (!succeeded && problems.isEmpty()) {
        problems.add(new Build.Problem("", 0, log.toString()));
      }
      return new Build(output, problems, List.of());
    }
  };

  private static final Pattern ECJ_PROBLEM =
      Pattern.compile("(?m)([^/\\\\]+\\.java):(\\d+): (error|warning): (.*)$");

  abstract Build compile(List<Path> sources, Path output, List<String> options) throws IOException;

  Build compile(Fixture fixture, Path output, String... options) throws IOException {
    if (!fixture.librarySources().isEmpty()) {
      compile(fixture.librarySources(), output, List.of(options)).assertClean();
      try (Stream<Path> files = Files.walk(output)) {
        for (Path generated : files.filter(file -> file.toString().endsWith(".java")).toList()) {
          Files.delete(generated);
        }
      }
    }
    return compile(fixture.sources(), output, List.of(options));
  }

  static Build javac(List<Path> sources, Path output, List<String> options, Processor... processors)
      throws IOException {
    List<JavaFileObject> files = new ArrayList<>();
    for (Path source : sources) {
      files.add(JavaFileObjects.forResource(source.toUri().toURL()));
    }
    List<String> all =
        new ArrayList<>(
            List.of(
                "-Xlint:all,-processing", "-Xmaxerrs", "9999", "-classpath", classPath(output)));
    all.addAll(options);
    Compilation compilation =
        Compiler.javac().withProcessors(processors).withOptions(all).compile(files);
    if (compilation.status() == Compilation.Status.SUCCESS) {
      for (JavaFileObject file : compilation.generatedFiles()) {
        Path target = output.resolve(file.getName().replaceFirst("^/[A-Z_]+/", ""));
        Files.createDirectories(target.getParent());
        try (InputStream content = file.openInputStream()) {
          Files.copy(content, target, StandardCopyOption.REPLACE_EXISTING);
        }
      }
    }
    return outcome(output, compilation.diagnostics());
  }

  private static String classPath(Path output) {
    return output + File.pathSeparator + System.getProperty("java.class.path");
  }

  private static Build outcome(
      Path output, List<Diagnostic<? extends JavaFileObject>> diagnostics) {
    List<Build.Problem> problems = new ArrayList<>();
    List<Build.Problem> notes = new ArrayList<>();
    for (Diagnostic<? extends JavaFileObject> diagnostic : diagnostics) {
      String message = diagnostic.getMessage(Locale.ROOT);
      String file = diagnostic.getSource() == null ? "" : diagnostic.getSource().getName();
      (diagnostic.getKind() == Diagnostic.Kind.NOTE ? notes : problems)
          .add(
              new Build.Problem(
                  file.replaceFirst(".*[/\\\\]", ""), diagnostic.getLineNumber(), message));
    }
    return new Build(output, problems, notes);
  }
}
