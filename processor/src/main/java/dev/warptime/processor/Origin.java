package dev.warptime.processor;

import com.google.auto.common.MoreTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.QualifiedNameable;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/**
 * A type or package that asks for wrappers. It is held by name, so that it can wait for a later
 * round.
 *
 * @param external whether it asks by {@code @TimedExternal}, and not for a wrapper of itself
 */
record Origin(String module, String name, boolean isPackage, boolean external) {

  static Origin of(Element annotated, Marker marker, Elements elements) {
    Element element = annotated;
    while (!(element instanceof QualifiedNameable)) {
      element = Objects.requireNonNull(element.getEnclosingElement());
    }
    ModuleElement module = elements.getModuleOf(element);
    return new Origin(
        module == null ? "" : module.getQualifiedName().toString(),
        ((QualifiedNameable) element).getQualifiedName().toString(),
        element instanceof PackageElement,
        marker == Marker.TIMED_EXTERNAL);
  }

  /** Returns whether source code can name it, as it cannot the class of a compact source file. */
  boolean hasName(Elements elements) {
    return find(elements) != null;
  }

  Element element(Elements elements) {
    return Objects.requireNonNull(find(elements), name);
  }

  private @Nullable Element find(Elements elements) {
    ModuleElement home = elements.getModuleElement(module);
    Element element;
    if (isPackage) {
      element =
          home == null ? elements.getPackageElement(name) : elements.getPackageElement(home, name);
    } else {
      element = home == null ? elements.getTypeElement(name) : elements.getTypeElement(home, name);
    }
    return element;
  }

  List<Request> requests(Elements elements, Findings findings) {
    Element element = element(elements);
    if (!external) {
      return List.of(new Request((TypeElement) element, element, null));
    }
    AnnotationMirror annotation = Marker.TIMED_EXTERNAL.on(element).orElseThrow();
    List<?> listed = Marker.attribute(annotation, "value", List.class);
    if (listed.isEmpty()) {
      findings.error(
          element, Fault.BAD_EXTERNAL, "@TimedExternal lists no type. List one, or remove it.");
    }
    List<Request> requests = new ArrayList<>();
    for (Object value : listed) {
      TypeMirror type = Marker.resolved(((AnnotationValue) value).getValue(), TypeMirror.class);
      if (type.getKind() == TypeKind.ERROR) {
        throw new UnresolvedException("the type " + type);
      } else if (type.getKind() == TypeKind.DECLARED) {
        requests.add(
            new Request(MoreTypes.asTypeElement(type), element, Timing.ofExternal(annotation)));
      } else {
        findings.error(
            element,
            Fault.BAD_EXTERNAL,
            "%s is not a class or interface. Remove it from the list.",
            type);
      }
    }
    return requests;
  }
}
