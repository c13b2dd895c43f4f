package dev.warptime.processor;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a wrapper's source depends on, checked and in its final spelling.
 *
 * @param constructors signatures, without the outer instance that an inner class adds
 * @param leftOut a line of Javadoc for each method that was asked for and cannot be timed
 */
record Wrapper(
    Shape shape,
    Header header,
    List<MethodSpec> constructors,
    List<Method> methods,
    List<String> leftOut,
    Namespace namespace) {

  enum Shape {
    /** Extends a class, and delegates to {@code super}. */
    SUBCLASS,
    /** Implements an interface, and delegates to another object. */
    DELEGATE,
    /** Has only static forwarders, since the type cannot be extended. */
    STATIC
  }

  /**
   * @param wrapped the wrapped type, for calls of its static methods
   * @param supertype the same type with its type arguments
   * @param outer the type of the outer instance, if it is an inner class
   */
  record Header(
      ClassName name,
      ClassName wrapped,
      TypeName supertype,
      @Nullable TypeName outer,
      List<TypeVariableName> typeVariables,
      List<AnnotationSpec> annotations,
      boolean isPublic,
      boolean isAbstract,
      boolean isSerializable,
      boolean isExternalizable) {}

  /**
   * A method to write. It has no timer if it is only there to forward.
   *
   * @param mayReturnDelegate whether its result could be the delegate, and the wrapper in its place
   */
  record Method(MethodSpec signature, @Nullable Timer timer, boolean mayReturnDelegate) {}

  /**
   * @param queues the names of the parameters that are command queues
   * @param slot the name of the {@code @CostSlot} parameter
   */
  record Timer(
      String name,
      Timing timing,
      List<String> queues,
      @Nullable String slot,
      boolean returnsAsynchronous,
      boolean returnsLazy) {}
}
