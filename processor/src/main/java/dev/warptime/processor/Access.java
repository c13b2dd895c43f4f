package dev.warptime.processor;

import static dev.warptime.processor.Declarations.is;

import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;

/**
 * What a wrapper's source is allowed to use (JLS 6.6).
 *
 * @param origin an element in the wrapper's package
 * @param superclasses the types whose protected members it inherits
 */
record Access(Elements elements, Element origin, Set<TypeElement> superclasses) {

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
      if (!allowsMember(level)) {
        String access = is(Modifier.PRIVATE, level) ? "private" : "not public";
        throw new HiddenTypeException(level + " is " + access);
      }
    }
    if (!isExported(type)) {
      throw new HiddenTypeException(type + " is not exported to this module");
    }
  }

  boolean canRead(String qualifiedName) {
    ModuleElement home = elements.getModuleOf(origin);
    return (home == null
            ? elements.getTypeElement(qualifiedName)
            : elements.getTypeElement(home, qualifiedName))
        != null;
  }

  private boolean isExported(TypeElement type) {
    ModuleElement module = elements.getModuleOf(type);
    return module == null
        || module.isUnnamed()
        || module.equals(elements.getModuleOf(origin))
        || canRead(type.getQualifiedName().toString());
  }
}
