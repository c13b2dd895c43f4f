package dev.warptime.processor;

import com.google.auto.common.MoreElements;
import com.google.auto.common.Visibility;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/** Plain questions about elements that {@code javax.lang.model} has no single call for. */
final class Declarations {
  private Declarations() {}

  /** Returns the type that declares a method or constructor. */
  static TypeElement owner(Element member) {
    return MoreElements.asType(Objects.requireNonNull(member.getEnclosingElement()));
  }

  static boolean is(Modifier modifier, Element element) {
    return element.getModifiers().contains(modifier);
  }

  static boolean isPackagePrivate(Element element) {
    return Visibility.ofElement(element) == Visibility.DEFAULT;
  }

  static String packageOf(Element element) {
    return MoreElements.getPackage(element).getQualifiedName().toString();
  }

  /** Returns whether an instance of the type needs an outer instance (JLS 8.1.3). */
  static boolean isInner(TypeElement type) {
    return type.getKind() == ElementKind.CLASS
        && !is(Modifier.STATIC, type)
        && type.getEnclosingElement() instanceof TypeElement outer
        && !outer.getKind().isInterface();
  }

  /** Returns a type and the types around it, innermost first. */
  static List<TypeElement> withEnclosing(TypeElement type) {
    List<TypeElement> nest = new ArrayList<>();
    for (Element e = type; e instanceof TypeElement level; e = e.getEnclosingElement()) {
      nest.add(level);
    }
    return nest;
  }

  /** Returns whether a method is one that {@code Object} has and a type may override. */
  static boolean isObjectMethod(ExecutableElement method) {
    return switch (method.getSimpleName().toString()) {
      case "toString", "hashCode", "clone", "finalize" -> method.getParameters().isEmpty();
      case "equals" ->
          method.getParameters().size() == 1
              && isClass(method.getParameters().get(0).asType(), "java.lang.Object");
      default -> owner(method).getQualifiedName().contentEquals("java.lang.Object");
    };
  }

  /** Kotlin compiles one to a method that takes a continuation last, and returns Object. */
  static boolean isSuspendFunction(ExecutableElement method) {
    List<? extends VariableElement> parameters = method.getParameters();
    return !parameters.isEmpty()
        && isClass(parameters.get(parameters.size() - 1).asType(), "kotlin.coroutines.Continuation")
        && isClass(method.getReturnType(), "java.lang.Object");
  }

  /** Reads the mirror, since {@code getAnnotation} throws where the source has an error. */
  static boolean suppresses(Element element, String tag) {
    return element.getAnnotationMirrors().stream()
        .filter(annotation -> Marker.nameOf(annotation).equals("java.lang.SuppressWarnings"))
        .flatMap(annotation -> annotation.getElementValues().values().stream())
        .<Object>flatMap(
            value -> value.getValue() instanceof List<?> tags ? tags.stream() : Stream.of(value))
        .anyMatch(value -> tag.equals(((AnnotationValue) value).getValue()));
  }

  /** Looks a type up as the module of another element sees it. */
  static Optional<TypeElement> typeBeside(Element neighbour, String name, Elements elements) {
    ModuleElement module = elements.getModuleOf(neighbour);
    return Optional.ofNullable(
        module == null ? elements.getTypeElement(name) : elements.getTypeElement(module, name));
  }

  static boolean isClass(TypeMirror type, String qualifiedName) {
    return type.getKind() == TypeKind.DECLARED
        && ((DeclaredType) type).asElement() instanceof TypeElement element
        && element.getQualifiedName().contentEquals(qualifiedName);
  }

  /** Returns whether a class is missing. To ecj, {@code List<Missing>} is an error type as well. */
  static boolean isUnresolved(TypeMirror type) {
    return type.getKind() == TypeKind.ERROR
        && ((DeclaredType) type).asElement().asType().getKind() == TypeKind.ERROR;
  }

  static boolean hasUnresolvedParameter(TypeElement type) {
    return ElementFilter.methodsIn(type.getEnclosedElements()).stream()
        .flatMap(method -> method.getParameters().stream())
        .anyMatch(parameter -> isUnresolved(parameter.asType()));
  }
}
