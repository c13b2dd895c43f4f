package dev.warptime.processor;

import com.palantir.javapoet.ClassName;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * A wish for one wrapper.
 *
 * @param type the type to wrap
 * @param origin the user's element that asks: the type itself, or one with {@code @TimedExternal}
 * @param external the timing of all that no annotation covers, if {@code @TimedExternal} asks
 */
record Request(TypeElement type, Element origin, @Nullable Timing external) {

  ClassName wrapperName() {
    String name = "Timed" + String.join("_", ClassName.get(type).simpleNames());
    return ClassName.get(Declarations.packageOf(origin), name);
  }

  /** Returns whether this build compiles a member, so that the user can act on an error there. */
  boolean owns(Element member) {
    return external == null && Declarations.owner(member).equals(type);
  }

  /** Returns where to report a fault in a member. */
  Element blame(Element member) {
    return owns(member) ? member : origin;
  }
}
