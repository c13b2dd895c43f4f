package dev.warptime.processor;

import com.google.auto.common.MoreTypes;
import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.CodeBlock;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Copies a user's annotations into a wrapper. */
final class AnnotationCopier {
  private final TypeTranslator types;

  AnnotationCopier(TypeTranslator types) {
    this.types = types;
  }

  /**
   * Copies the first annotation of each type. Left behind are Warptime's own, those that only a
   * compiler sees, and those that the wrapper cannot name, such as the JDK's internal ones.
   */
  List<AnnotationSpec> copy(List<? extends AnnotationMirror> annotations) {
    List<AnnotationSpec> copies = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (AnnotationMirror annotation : annotations) {
      if (reachesClassFile(annotation)
          && Marker.named(Marker.nameOf(annotation)).isEmpty()
          && seen.add(Marker.nameOf(annotation))) {
        try {
          copies.add(copy(annotation));
        } catch (HiddenTypeException e) {
          // No framework could find it on a user's own subclass either.
        }
      }
    }
    return copies;
  }

  static boolean reachesClassFile(AnnotationMirror annotation) {
    return annotation.getAnnotationType().getKind() == TypeKind.DECLARED
        && retention(annotation) != RetentionPolicy.SOURCE;
  }

  static RetentionPolicy retention(AnnotationMirror annotation) {
    Retention retention = annotation.getAnnotationType().asElement().getAnnotation(Retention.class);
    return retention == null ? RetentionPolicy.CLASS : retention.value();
  }

  private AnnotationSpec copy(AnnotationMirror annotation) {
    TypeElement type = MoreTypes.asTypeElement(annotation.getAnnotationType());
    AnnotationSpec.Builder copy = AnnotationSpec.builder(types.className(type));
    annotation
        .getElementValues()
        .forEach((name, value) -> copy.addMember(name.getSimpleName().toString(), value(value)));
    return copy.build();
  }

  private CodeBlock value(AnnotationValue annotationValue) {
    Object value = Marker.resolved(annotationValue.getValue(), Object.class);
    if (value instanceof List<?> values) {
      return values.stream()
          .map(element -> value((AnnotationValue) element))
          .collect(CodeBlock.joining(", ", "{", "}"));
    }
    if (value instanceof AnnotationMirror nested) {
      return CodeBlock.of("$L", copy(nested));
    }
    if (value instanceof VariableElement constant) {
      return CodeBlock.of(
          "$T.$L", types.className(Declarations.owner(constant)), constant.getSimpleName());
    }
    if (value instanceof TypeMirror type) {
      return CodeBlock.of("$T.class", types.translate(type));
    }
    return constant(value);
  }

  /** Not {@code Elements.getConstantExpression}: ecj's gets characters and NaN wrong. */
  private static CodeBlock constant(Object value) {
    if (value instanceof String) {
      return CodeBlock.of("$S", value);
    }
    if (value instanceof Character c) {
      return Character.isLetterOrDigit(c)
          ? CodeBlock.of("'$L'", c)
          : CodeBlock.of("(char) $L", (int) c);
    }
    if (value instanceof Number number && !Double.isFinite(number.doubleValue())) {
      return CodeBlock.of("$Lf / 0", (int) Math.signum(number.doubleValue()));
    }
    String suffix = value instanceof Long ? "L" : value instanceof Float ? "f" : "";
    return CodeBlock.of("$L", value + suffix);
  }
}
