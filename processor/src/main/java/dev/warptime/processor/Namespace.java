package dev.warptime.processor;

import com.google.common.base.Splitter;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Parameterizable;
import javax.lang.model.element.TypeElement;

/**
 * The names that are taken inside one wrapper, and so how its source must spell a class. A wrapper
 * inherits the user's fields and nested types, any of which can hide a name that it needs (JLS
 * 6.4).
 */
final class Namespace {
  private final ClassName wrapper;
  private final Set<String> packageTypes;

  /** Nested types and type variables. */
  private final Set<String> innerTypes = new HashSet<>();

  /** Fields, parameters, and the locals of an override. */
  private final Set<String> variables = new HashSet<>(List.of("scope", "failure"));

  /** The classes whose static methods a wrapper calls. They get first claim on their names. */
  private final Map<String, ClassName> claims = new HashMap<>();

  private final String holder;

  Namespace(Hierarchy hierarchy, ClassName wrapper, Set<String> packageTypes) {
    this.wrapper = wrapper;
    this.packageTypes = packageTypes;
    Declarations.withEnclosing(hierarchy.type).forEach(this::addTypeVariables);
    for (TypeElement supertype : hierarchy.elements()) {
      supertype.getEnclosedElements().forEach(this::addMember);
    }
    for (ClassName owner : WrapperWriter.STATIC_OWNERS) {
      claims.put(owner.simpleName(), owner);
    }
    ClassName wrapped = ClassName.get(hierarchy.type).topLevelClassName();
    claims.put(wrapped.simpleName(), wrapped);
    holder = fresh("Timers", n -> isType(n) || variables.contains(n));
    innerTypes.add(holder);
  }

  private void addMember(Element member) {
    if (member instanceof ExecutableElement method) {
      addTypeVariables(method);
      method.getParameters().forEach(p -> variables.add(p.getSimpleName().toString()));
    } else {
      (member instanceof TypeElement ? innerTypes : variables)
          .add(member.getSimpleName().toString());
    }
  }

  private void addTypeVariables(Parameterizable generic) {
    generic.getTypeParameters().forEach(p -> innerTypes.add(p.getSimpleName().toString()));
  }

  /** Returns {@code wish}, followed by a number from 2 up if that is what makes it free. */
  static String fresh(String wish, Predicate<String> taken) {
    String name = wish;
    for (int n = 2; taken.test(name); n++) {
      name = wish + n;
    }
    return name;
  }

  /** Returns the name of the nested class that holds the timers. */
  String holder() {
    return holder;
  }

  ClassName wrapper() {
    return wrapper;
  }

  boolean isType(String simpleName) {
    return innerTypes.contains(simpleName) || packageTypes.contains(simpleName);
  }

  /** Returns a class under a name that means it here, which is its full name if need be. */
  ClassName refer(ClassName type) {
    ClassName topLevel = type.topLevelClassName();
    String name = topLevel.simpleName();
    boolean hidden =
        type.packageName().equals(wrapper.packageName())
            ? innerTypes.contains(name)
            : isType(name) || !claims.getOrDefault(name, topLevel).equals(topLevel);
    return hidden ? spellOut(type) : type;
  }

  /** JavaPoet never imports or shortens a class of the unnamed package, so pose as one of those. */
  private ClassName spellOut(ClassName type) {
    List<String> parts = new ArrayList<>(Splitter.on('.').splitToList(type.canonicalName()));
    String first = parts.remove(0);
    if (isType(first)) {
      throw new HiddenTypeException("another type named " + first + " hides " + type);
    }
    return ClassName.get("", first, parts.toArray(String[]::new));
  }

  /** Returns what to write before the dot, to call a static method of a class. */
  CodeBlock staticOwner(ClassName type) {
    ClassName name = refer(type);
    // In an expression a variable obscures a type or package of its name. In a cast it does not.
    boolean obscured = variables.contains(name.topLevelClassName().simpleName());
    return CodeBlock.of(obscured ? "(($T) null)" : "$T", name);
  }
}
