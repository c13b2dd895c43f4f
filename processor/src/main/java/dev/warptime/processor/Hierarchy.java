package dev.warptime.processor;

import static dev.warptime.processor.Declarations.is;

import com.google.auto.common.MoreTypes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;

/** A type with its supertypes, and the methods that it gets from them. */
final class Hierarchy {
  final TypeElement type;

  private final Types types;

  /** The type, then its superclasses, then its interfaces, each with the arguments it is given. */
  private final Map<TypeElement, DeclaredType> supertypes = new LinkedHashMap<>();

  Hierarchy(TypeElement type, Types types) {
    this.type = type;
    this.types = types;
    List<DeclaredType> interfaces = new ArrayList<>();
    collect(MoreTypes.asDeclared(type.asType()), interfaces);
    for (int i = 0; i < interfaces.size(); i++) {
      collect(interfaces.get(i), interfaces);
    }
  }

  private void collect(DeclaredType start, List<DeclaredType> interfaces) {
    TypeElement element = (TypeElement) start.asElement();
    if (supertypes.putIfAbsent(element, start) != null) {
      return;
    }
    // directSupertypes leaves out an interface that is not resolved, so look at the declaration.
    requireResolved(element.getSuperclass());
    element.getInterfaces().forEach(Hierarchy::requireResolved);
    for (TypeMirror supertype : types.directSupertypes(start)) {
      if (((DeclaredType) supertype).asElement().getKind().isInterface()) {
        interfaces.add((DeclaredType) supertype);
      } else if (!element.getKind().isInterface()) {
        collect((DeclaredType) supertype, interfaces);
      }
    }
  }

  private static void requireResolved(TypeMirror supertype) {
    if (Declarations.isUnresolved(supertype)) {
      throw new UnresolvedException("the supertype " + supertype);
    }
  }

  /** Returns the type and all its supertypes. An interface's do not include {@code Object}. */
  Set<TypeElement> elements() {
    return supertypes.keySet();
  }

  boolean includes(String qualifiedName) {
    return elements().stream().anyMatch(e -> e.getQualifiedName().contentEquals(qualifiedName));
  }

  /** Returns a supertype with the type arguments that this type gives it. */
  DeclaredType asSupertype(TypeElement supertype) {
    return Objects.requireNonNull(supertypes.get(supertype));
  }

  /** Returns a method's signature as a member of this type. */
  ExecutableType asMember(ExecutableElement method) {
    return MoreTypes.asExecutable(
        types.asMemberOf(asSupertype(Declarations.owner(method)), method));
  }

  /** Returns the type's methods, other than private ones: its own in order, then inherited ones. */
  List<MethodFamily> methods() {
    List<MethodFamily> all = new ArrayList<>();
    Map<String, List<MethodFamily>> byNameAndArity = new HashMap<>();
    for (TypeElement supertype : elements()) {
      for (ExecutableElement method : ElementFilter.methodsIn(supertype.getEnclosedElements())) {
        // An interface's static methods are not inherited (JLS 8.4.8).
        boolean staysWithOwner =
            is(Modifier.STATIC, method)
                && supertype.getKind().isInterface()
                && !supertype.equals(type);
        if (!is(Modifier.PRIVATE, method) && !staysWithOwner) {
          String key = method.getSimpleName() + "/" + method.getParameters().size();
          place(method, byNameAndArity.computeIfAbsent(key, unused -> new ArrayList<>()), all);
        }
      }
    }
    return all;
  }

  private void place(ExecutableElement method, List<MethodFamily> alike, List<MethodFamily> all) {
    for (MethodFamily family : alike) {
      if (family.tryAdd(method)) {
        return;
      }
    }
    MethodFamily family = new MethodFamily(method, this, types);
    alike.forEach(family::noteIfErasureIsShared);
    alike.add(family);
    all.add(family);
  }

  /** Returns whether a package-private method is inherited all the way down (JLS 8.4.8). */
  boolean inheritsWithinPackage(ExecutableElement method) {
    for (TypeElement subclass : elements()) {
      if (!Declarations.packageOf(subclass).equals(Declarations.packageOf(method))) {
        return false;
      }
      if (subclass.equals(Declarations.owner(method))) {
        break;
      }
    }
    return true;
  }
}
