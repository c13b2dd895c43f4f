package dev.warptime.processor;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import com.google.testing.compile.JavaFileObjects;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;

/** Compiles with the processor, and with every warning turned on. */
enum Toolchain {
  JAVAC {
    @Override
    Build compile(List<Path> sources, Path output, List<String> options) throws IOException {
      List<JavaFileObject> files = new ArrayList<>();
      for (Path source : sources) {
        files.add(JavaFileObjects.forResource(source.toUri().toURL()));
      }
      List<String> all =
          new ArrayList<>(List.of("-Xlint:all,-processing", "-classpath", classPath(output)));
      all.addAll(options);
      Compilation compilation =
          Compiler.javac().withProcessors(new WarptimeProcessor()).withOptions(all).compile(files);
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
  };

  abstract Build compile(List<Path> sources, Path output, List<String> options) throws IOException;

  Build compile(Fixture fixture, Path output, String... options) throws IOException {
    if (!fixture.librarySources().isEmpty()) {
      compile(fixture.librarySources(), output, List.of(options)).assertClean();
    }
    return compile(fixture.sources(), output, List.of(options));
  }

  private static String classPath(Path output) {
    return output + File.pathSeparator + System.getProperty("java.class.path");
  }

  private static Build outcome(
      Path output, List<Diagnostic<? extends JavaFileObject>> diagnostics) {
    List<Build.Problem> problems = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    for (Diagnostic<? extends JavaFileObject> diagnostic : diagnostics) {
      String message = diagnostic.getMessage(Locale.ROOT);
      if (diagnostic.getKind() == Diagnostic.Kind.NOTE) {
        notes.add(message);
      } else {
        String file = diagnostic.getSource() == null ? "" : diagnostic.getSource().getName();
        problems.add(
            new Build.Problem(
                file.replaceFirst(".*[/\\\\]", ""), diagnostic.getLineNumber(), message));
      }
    }
    return new Build(output, problems, notes);
  }
}
