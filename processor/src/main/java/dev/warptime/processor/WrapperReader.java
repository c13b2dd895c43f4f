package dev.warptime.processor;

import static dev.warptime.processor.Declarations.is;

import com.google.auto.common.Visibility;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import dev.warptime.processor.Wrapper.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.util.ElementFilter;

/** Reads and checks one type, and describes its wrapper. */
final class WrapperReader {
  private final Request request;
  private final TypeElement type;
  private final Round round;
  private final Findings findings;
  private final Hierarchy hierarchy;
  private final Namespace namespace;

  WrapperReader(Request request, Round round, Findings findings) {
    this.request = request;
    this.type = request.type();
    this.round = round;
    this.findings = findings;
    hierarchy = new Hierarchy(type, round.types);
    namespace =
        new Namespace(hierarchy, request.wrapperName(), round.typesBeside(request.origin()));
  }

  /** Returns the wrapper, or nothing if there are errors or it would have nothing to do. */
  Optional<Wrapper> read() {
    if (request.external() == null) {
      new AnnotationChecks(round.timerNames, findings).check(type);
    }
    if (findings.hasErrors()) {
      return Optional.empty();
    }
    // Protected types are open to the body of a subclass, but not to its header (JLS 6.6.2).
    try {
      scope(Set.of()).className(type);
    } catch (HiddenTypeException e) {
      if (onlyOptsOut()) {
        return Optional.empty();
      }
      throw e;
    }
    List<MethodSpec> constructors = constructors();
    Optional<Obstacle> obstacle = Obstacle.inDeclarationOf(type);
    if (obstacle.isEmpty() && !type.getKind().isInterface() && constructors.isEmpty()) {
      obstacle = Optional.of(Obstacle.NO_CONSTRUCTOR);
    }
    Shape shape = obstacle.isPresent() || onlyFinalStaticsAsk() ? Shape.STATIC : naturalShape();
    if (obstacle.isPresent() && request.external() == null && refuseIfNeeded(obstacle.get())) {
      return Optional.empty();
    }

    if (shape == Shape.SUBCLASS) {
      SubclassHazards hazards = new SubclassHazards(request, hierarchy, round);
      if (hazards.any() && !needsSubclass()) {
        shape = Shape.STATIC;
      } else {
        hazards.report(findings);
      }
    }

    MethodReader methods = methodReader(shape, obstacle);
    List<Wrapper.Method> written = methods.read();
    if (shape == Shape.STATIC && written.isEmpty()) {
      obstacle.filter(unused -> request.external() != null).ifPresent(this::refuseExternal);
      return Optional.empty();
    }
    List<MethodSpec> mirrored = shape == Shape.SUBCLASS ? constructors : List.of();
    Wrapper wrapper =
        new Wrapper(shape, header(shape), mirrored, written, methods.leftOut(), namespace);
    return findings.hasErrors() ? Optional.empty() : Optional.of(wrapper);
  }

  private Shape naturalShape() {
    return type.getKind().isInterface() ? Shape.DELEGATE : Shape.SUBCLASS;
  }

  private MethodReader methodReader(Shape shape, Optional<Obstacle> obstacle) {
    Set<TypeElement> superclasses = shape == Shape.SUBCLASS ? hierarchy.elements() : Set.of();
    return new MethodReader(
        request,
        hierarchy,
        shape,
        obstacle.map(Obstacle::reason).orElse("a static method is final"),
        access(superclasses),
        new SignatureReader(hierarchy, scope(superclasses), round.types),
        round,
        findings);
  }

  private Access access(Set<TypeElement> superclasses) {
    return new Access(round.modules, request.origin(), superclasses);
  }

  private TypeTranslator scope(Set<TypeElement> superclasses) {
    return scope(superclasses, /* keepsValidation= */ false);
  }

  private TypeTranslator scope(Set<TypeElement> superclasses, boolean keepsValidation) {
    return new TypeTranslator(access(superclasses), namespace, round, keepsValidation)
        .declaring(typeParameters());
  }

  /** An inner class can use its outer classes' parameters, so its wrapper declares those first. */
  private List<TypeParameterElement> typeParameters() {
    List<TypeParameterElement> parameters = new ArrayList<>();
    for (TypeElement level : Declarations.withEnclosing(type)) {
      parameters.addAll(0, level.getTypeParameters());
      if (!Declarations.isInner(level)) {
        break;
      }
    }
    return parameters;
  }

  private List<MethodSpec> constructors() {
    Access access = access(hierarchy.elements());
    SignatureReader reader =
        new SignatureReader(
            hierarchy, scope(hierarchy.elements(), /* keepsValidation= */ true), round.types);
    List<MethodSpec> usable = new ArrayList<>();
    for (ExecutableElement constructor : ElementFilter.constructorsIn(type.getEnclosedElements())) {
      try {
        if (access.allowsMember(constructor)) {
          usable.add(reader.constructor(constructor));
        }
      } catch (HiddenTypeException e) {
        // No subclass in the wrapper's place could mirror this one.
      }
    }
    return usable;
  }

  private List<ExecutableElement> annotatedMethods() {
    return ElementFilter.methodsIn(type.getEnclosedElements()).stream()
        .filter(method -> Timing.on(method).isPresent())
        .toList();
  }

  /** Returns whether the type's only annotations are {@code @NotTimed}, which need no wrapper. */
  private boolean onlyOptsOut() {
    return request.external() == null
        && Timing.on(type).isEmpty()
        && ElementFilter.methodsIn(type.getEnclosedElements()).stream()
            .allMatch(
                method ->
                    Timing.on(method).isEmpty() && AnnotationChecks.costSlots(method).isEmpty());
  }

  /** Returns whether an instance method is timed. Static forwarders can do without a subclass. */
  private boolean needsSubclass() {
    TimingRules rules = new TimingRules(request, round.timerNames, new Findings());
    return Timing.on(type).isPresent()
        || hierarchy.methods().stream()
            .anyMatch(m -> !is(Modifier.STATIC, m.effective()) && rules.timingOf(m).isPresent());
  }

  /** A subclass cannot hide a final static method (JLS 8.4.3.3), but here none is needed. */
  private boolean onlyFinalStaticsAsk() {
    List<ExecutableElement> methods = annotatedMethods();
    return request.external() == null
        && Timing.on(type).isEmpty()
        && methods.stream().allMatch(method -> is(Modifier.STATIC, method))
        && methods.stream().anyMatch(method -> is(Modifier.FINAL, method));
  }

  /** Reports an obstacle, once, if an annotation needs a subtype. Returns whether one does. */
  private boolean refuseIfNeeded(Obstacle obstacle) {
    String message =
        String.format(
            "%s cannot be wrapped, because %s. %s",
            type.getSimpleName(), obstacle.reason(), obstacle.cure());
    if (Timing.on(type).isPresent()) {
      findings.error(type, obstacle.fault(), "%s.", message);
      return true;
    }
    for (ExecutableElement method : annotatedMethods()) {
      if (!is(Modifier.STATIC, method)) {
        String scope = round.timerNames.manualScope(method, Timing.on(method).orElseThrow());
        // A record's implicit accessor has no line to point at.
        findings.error(
            obstacle.fault() == Fault.RECORD ? type : method,
            obstacle.fault(),
            "%s, or time the body: %s",
            message,
            scope);
        return true;
      }
    }
    return false;
  }

  private void refuseExternal(Obstacle obstacle) {
    findings.error(
        request.origin(),
        obstacle.fault(),
        "%s cannot be wrapped, because %s, and it has no static method to forward. List an"
            + " interface that it implements instead.",
        type,
        obstacle.reason());
  }

  private Wrapper.Header header(Shape shape) {
    TypeTranslator scope = scope(Set.of());
    boolean isStatic = shape == Shape.STATIC;
    return new Wrapper.Header(
        request.wrapperName(),
        ClassName.get(type),
        scope.translate(type.asType()),
        Declarations.isInner(type) ? scope.translate(Declarations.owner(type).asType()) : null,
        isStatic ? List.of() : typeParameters().stream().map(scope::declaration).toList(),
        scope.annotations().copy(AnnotationRules.forType(type, shape)),
        Visibility.effectiveVisibilityOfElement(type) == Visibility.PUBLIC,
        shape == Shape.SUBCLASS && is(Modifier.ABSTRACT, type),
        !isStatic && hierarchy.includes("java.io.Serializable"),
        hierarchy.includes("java.io.Externalizable"));
  }
}
