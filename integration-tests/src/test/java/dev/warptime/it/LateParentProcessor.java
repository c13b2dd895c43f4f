package dev.warptime.it;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;

/** Generates a parent class, and only in the second round. */
@SupportedAnnotationTypes("*")
public final class LateParentProcessor extends AbstractProcessor {
  private static final List<Map.Entry<String, String>> BY_ROUND =
      List.of(
          Map.entry("app.Early", "package app; class Early {}"),
          Map.entry(
              "app.LateParent",
              """
              package app;
              class LateParent<T> {
                static final String NAME = "late name";
                @dev.warptime.annotation.Timed T echo(T value) { return value; }
              }
              """));

  private int round;

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment environment) {
    if (round < BY_ROUND.size()) {
      Map.Entry<String, String> file = BY_ROUND.get(round++);
      try (Writer source = processingEnv.getFiler().createSourceFile(file.getKey()).openWriter()) {
        source.write(file.getValue());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return false;
  }
}
