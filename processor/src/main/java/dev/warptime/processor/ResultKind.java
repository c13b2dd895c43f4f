package dev.warptime.processor;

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

  /** Does its work while the caller consumes it. */
  LAZY(
      "io.reactivex.CompletableSource",
      "io.reactivex.MaybeSource",
      "io.reactivex.ObservableSource",
      "io.reactivex.SingleSource",
      "io.reactivex.rxjava3.core.CompletableSource",
      "io.reactivex.rxjava3.core.MaybeSource",
      "io.reactivex.rxjava3.core.ObservableSource",
      "io.reactivex.rxjava3.core.SingleSource",
      "io.smallrye.mutiny.Uni",
      "java.nio.file.DirectoryStream",
      "java.sql.ResultSet",
      "java.util.Enumeration",
      "java.util.Iterator",
      "java.util.Spliterator",
      "java.util.concurrent.Flow.Publisher",
      "java.util.stream.BaseStream",
      "kotlin.sequences.Sequence",
      "kotlinx.coroutines.channels.ReceiveChannel",
      "kotlinx.coroutines.flow.Flow",
      "org.reactivestreams.Publisher",
      "scala.collection.Iterator");

  private final Set<String> supertypes;

  ResultKind(String... supertypes) {
    this.supertypes = Set.of(supertypes);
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
