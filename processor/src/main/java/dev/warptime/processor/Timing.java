package dev.warptime.processor;

import static dev.warptime.processor.Marker.attribute;

import com.palantir.javapoet.CodeBlock;
import java.util.Optional;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;

/**
 * What a {@code @Timed} or {@code @KernelTimed} asks for.
 *
 * @param value a timer's name, or from a type the prefix of one; empty for the default
 * @param fromType whether it covers a whole type, so that it passes over what it cannot time
 */
record Timing(
    String value,
    boolean fromType,
    boolean sync,
    boolean kernel,
    boolean span,
    String device,
    int sample) {

  static Optional<Timing> on(Element element) {
    boolean fromType = element instanceof TypeElement;
    return Marker.TIMED
        .on(element)
        .map(timed -> of(timed, fromType, /* kernel= */ false))
        .or(
            () ->
                Marker.KERNEL_TIMED
                    .on(element)
                    .map(timed -> of(timed, fromType, /* kernel= */ true)));
  }

  static Timing ofExternal(AnnotationMirror external) {
    boolean sync = attribute(external, "sync", Boolean.class);
    return new Timing(
        "", /* fromType= */ true, sync, /* kernel= */ false, /* span= */ false, "", 1);
  }

  private static Timing of(AnnotationMirror annotation, boolean fromType, boolean kernel) {
    return new Timing(
        attribute(annotation, "value", String.class),
        fromType,
        attribute(annotation, "sync", Boolean.class),
        kernel,
        kernel && attribute(annotation, "span", Boolean.class),
        attribute(annotation, "device", String.class),
        attribute(annotation, "sample", Integer.class));
  }

  /** Returns whether both would make the same timer. */
  boolean agreesWith(Timing other) {
    boolean sameName = value.equals(other.value) && (value.isEmpty() || fromType == other.fromType);
    return sameName && handle("").equals(other.handle(""));
  }

  /** Returns the calls on {@code Profiler} that make the timer's handle. */
  CodeBlock handle(String name) {
    CodeBlock.Builder handle = CodeBlock.builder().add("timer($S)", name);
    if (sync) {
      handle.add(".withSync()");
    }
    if (kernel) {
      handle.add(span ? ".withDeviceTime()" : ".withDeviceTime(false)");
    }
    if (!device.isEmpty()) {
      handle.add(".withDevice($S)", device);
    }
    if (sample != 1) {
      handle.add(".withSample($L)", sample);
    }
    return handle.build();
  }
}
