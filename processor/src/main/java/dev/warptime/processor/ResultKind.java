package dev.warptime.processor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Set;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;

/** The results that stand for work which goes on after the method has returned. */
@SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
enum ResultKind {
  /** May be a {@code CompletionStage} at run time, and then gets a time to completion. */
  ASYNCHRONOUS("java.util.concurrent.CompletionStage", "java.util.concurrent.Future"),

  /** Does its work while the caller consumes it. The agent reads the same list. */
  LAZY(namesIn("/META-INF/warptime/lazy-results.txt"));

  private final Set<String> supertypes;

  ResultKind(String... supertypes) {
    this.supertypes = Set.of(supertypes);
  }

  private static String[] namesIn(String resource) {
    try {
      return Resources.readLines(Resources.getResource(ResultKind.class, resource), UTF_8)
          .toArray(String[]::new);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  boolean includes(TypeMirror type) {
    return switch (type.getKind()) {
      case TYPEVAR -> isBoundOf((TypeVariable) type);
      case DECLARED, ERROR -> includes((TypeElement) ((DeclaredType) type).asElement());
      default -> false;
    };
  }

  /** The upper bound has the type arguments substituted, but only the declaration lists several. */
  private boolean isBoundOf(TypeVariable variable) {
    TypeMirror upper = variable.getUpperBound();
    return upper.getKind() == TypeKind.DECLARED
        ? includes(upper)
        : ((TypeParameterElement) variable.asElement())
            .getBounds().stream().anyMatch(this::includes);
  }

  private boolean includes(TypeElement type) {
    return supertypes.contains(type.getQualifiedName().toString())
        || includes(type.getSuperclass())
        || type.getInterfaces().stream().anyMatch(this::includes);
  }
}
