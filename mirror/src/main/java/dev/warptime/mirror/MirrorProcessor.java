package dev.warptime.mirror;

import com.google.auto.service.AutoService;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;

/** Writes {@code ProfiledCL} in the compilation that has its hand-written parts. */
@AutoService(Processor.class)
@SupportedAnnotationTypes("*")
public final class MirrorProcessor extends AbstractProcessor {

  /** Called by the compiler. */
  public MirrorProcessor() {}

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    if (round.getRootElements().stream()
        .anyMatch(root -> root.toString().equals(Mirror.COMMANDS.canonicalName()))) {
      try {
        new Mirror(processingEnv.getElementUtils()).file().writeTo(processingEnv.getFiler());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return false;
  }
}
