package dev.warptime.processor;

import static dev.warptime.processor.Declarations.is;

import java.util.Set;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

/**
 * What a wrapper's source is allowed to use (JLS 6.6).
 *
 * @param origin an element in the wrapper's package
 * @param superclasses the types whose protected members it inherits
 */
record Access(Modules modules, Element origin, Set<TypeElement> superclasses) {

  boolean allowsMember(Element member) {
    if (is(Modifier.PUBLIC, member) || is(Modifier.PRIVATE, member)) {
      return is(Modifier.PUBLIC, member);
    }
    return Declarations.packageOf(member).equals(Declarations.packageOf(origin))
        || (is(Modifier.PROTECTED, member) && superclasses.contains(member.getEnclosingElement()));
  }

  /** Throws {@link HiddenTypeException} unless the wrapper may name this type. */
  void require(TypeElement type) {
    for (TypeElement level : Declarations.withEnclosing(type)) {
      requireReleased(level);
      if (!allowsMember(level)) {
        String access = is(Modifier.PRIVATE, level) ? "private" : "not public";
        throw new HiddenTypeException(level + " is " + access);
      }
    }
    if (!modules.canUse(origin, type)) {
      throw new HiddenTypeException(type + " is not exported to this module");
    }
  }

  /** Throws {@link HiddenTypeException} for a preview API, whose use would need a compiler flag. */
  static void requireReleased(Element element) {
    for (AnnotationMirror annotation : element.getAnnotationMirrors()) {
      if (annotation
          .getAnnotationType()
          .asElement()
          .getSimpleName()
          .toString()
          .startsWith("PreviewFeature")) {
        throw new HiddenTypeException(element.getSimpleName() + " is a preview API");
      }
    }
  }
}
