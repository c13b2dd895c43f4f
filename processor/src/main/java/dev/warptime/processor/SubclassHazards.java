package dev.warptime.processor;

import static dev.warptime.processor.Declarations.is;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/**
 * Finds the ways in which a subclass would silently behave otherwise than its class. Each is an
 * error that {@code @SuppressWarnings} turns off, since only the user knows whether it matters.
 */
final class SubclassHazards {
  /**
   * @param effect continues "The wrapper of X would ..."
   * @param cure a sentence without its full stop
   */
  private record Hazard(Fault fault, String effect, String cure) {}

  private static final String USE_INTERFACE = "time an interface that the class implements";

  private final Request request;
  private final Hierarchy hierarchy;
  private final List<Hazard> hazards = new ArrayList<>();

  SubclassHazards(Request request, Hierarchy hierarchy, Round round) {
    this.request = request;
    this.hierarchy = hierarchy;
    new ClassComparison(hierarchy, round).find().ifPresent(this::addClassComparison);
    checkTests();
    checkConfiguration();
    checkSerializationHooks();
    hazards.removeIf(hazard -> isSuppressed(hazard.fault()));
  }

  boolean any() {
    return !hazards.isEmpty();
  }

  void report(Findings findings) {
    for (Hazard hazard : hazards) {
      findings.error(
          request.origin(),
          hazard.fault(),
          "The wrapper of %s is a subclass, and would %s. %s. If that does no harm here, put"
              + " @SuppressWarnings(\"%s\") on %s.",
          request.type().getSimpleName(),
          hazard.effect(),
          hazard.cure(),
          hazard.fault().tag(),
          request.origin() instanceof TypeElement
              ? request.origin().getSimpleName()
              : "a class, and move @TimedExternal to it");
    }
  }

  private void addClassComparison(ExecutableElement method) {
    hazards.add(
        new Hazard(
            Fault.GET_CLASS_EQUALS,
            String.format(
                "not be interchangeable with an equal %s, because %s.%s calls getClass()",
                request.type().getSimpleName(), Declarations.owner(method), method.getSimpleName()),
            "Compare with instanceof in equals and keep getClass() out of hashCode, "
                + USE_INTERFACE
                + ", or use a manual scope"));
  }

  private void checkTests() {
    boolean isTest =
        hierarchy.includes("junit.framework.TestCase")
            || Stream.concat(hierarchy.elements().stream(), members())
                .anyMatch(AnnotationKind.TEST::isOn);
    if (isTest && !is(Modifier.ABSTRACT, request.type())) {
      hazards.add(
          new Hazard(
              Fault.TEST_CLASS,
              "inherit its tests, so that they could run twice",
              "Move the timed methods to a class that has no tests, or use a manual scope"));
    }
  }

  /** Repeating {@code @Configuration} is no cure: a scan would then define each bean twice. */
  private void checkConfiguration() {
    boolean sharesBeans =
        request.type().getAnnotationMirrors().stream()
            .filter(AnnotationKind.SPRING_CONFIGURATION::includes)
            .anyMatch(SubclassHazards::proxiesBeanMethods);
    if (sharesBeans && members().anyMatch(AnnotationKind.SPRING_BEAN::isOn)) {
      hazards.add(
          new Hazard(
              Fault.CONFIGURATION_CLASS,
              "be no @Configuration, so that a call of one of its @Bean methods would make a"
                  + " second instance",
              "Pass beans as parameters and set proxyBeanMethods = false, or use a manual scope"));
    }
  }

  private static boolean proxiesBeanMethods(AnnotationMirror configuration) {
    return configuration.getElementValues().entrySet().stream()
        .noneMatch(
            attribute ->
                attribute.getKey().getSimpleName().contentEquals("proxyBeanMethods")
                    && attribute.getValue().getValue().equals(false));
  }

  private void checkSerializationHooks() {
    if (!hierarchy.includes("java.io.Serializable")) {
      return;
    }
    for (ExecutableElement method : ElementFilter.methodsIn(request.type().getEnclosedElements())) {
      boolean isInherited =
          !is(Modifier.PRIVATE, method)
              && (!Declarations.isPackagePrivate(method)
                  || Declarations.packageOf(method).equals(request.wrapperName().packageName()));
      if (!isInherited
          && method.getParameters().isEmpty()
          && Set.of("writeReplace", "readResolve").contains(method.getSimpleName().toString())) {
        hazards.add(
            new Hazard(
                Fault.SERIALIZATION_HOOK,
                "be serialized without " + method.getSimpleName() + ", which it does not inherit",
                "Make that method protected, " + USE_INTERFACE + ", or use a manual scope"));
      }
    }
  }

  private Stream<? extends Element> members() {
    return hierarchy.elements().stream()
        .flatMap(type -> type.getEnclosedElements().stream())
        .filter(member -> !(member instanceof TypeElement) || !is(Modifier.STATIC, member));
  }

  /** A parent's suppression does not count, since it is gone when the parent is a class file. */
  private boolean isSuppressed(Fault fault) {
    return request.origin() instanceof TypeElement origin
        && Declarations.withEnclosing(origin).stream()
            .anyMatch(level -> Declarations.suppresses(level, fault.tag()));
  }
}
