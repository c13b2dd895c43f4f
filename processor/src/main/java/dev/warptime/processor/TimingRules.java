package dev.warptime.processor;

import static dev.warptime.processor.Declarations.is;
import static dev.warptime.processor.Declarations.owner;

import java.util.List;
import java.util.Optional;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;

/** Decides which annotation, if any, governs a method. */
final class TimingRules {
  private final Request request;
  private final TimerNames names;
  private final Findings findings;

  TimingRules(Request request, TimerNames names, Findings findings) {
    this.request = request;
    this.names = names;
    this.findings = findings;
  }

  Optional<Timing> timingOf(MethodFamily family) {
    ExecutableElement effective = family.effective();
    // A static method hides and does not override, so it inherits nothing.
    List<ExecutableElement> ruling =
        is(Modifier.STATIC, effective) ? List.of(effective) : family.declarations();
    ruling = ruling.stream().filter(TimingRules::hasSay).toList();
    if (ruling.isEmpty()) {
      return Optional.ofNullable(request.external())
          .filter(unused -> !Declarations.isObjectMethod(effective));
    }
    if (!owner(ruling.get(0)).getKind().isInterface()) {
      return sayOf(ruling.get(0));
    }
    return agreedBy(family.notOverridden(ruling), effective);
  }

  private Optional<Timing> agreedBy(List<ExecutableElement> methods, ExecutableElement effective) {
    ExecutableElement first = methods.get(0);
    Optional<Timing> timing = sayOf(first);
    for (ExecutableElement other : methods) {
      Optional<Timing> theirs = sayOf(other);
      boolean agreed =
          timing.isPresent()
              ? theirs.filter(timing.get()::agreesWith).isPresent()
              : theirs.isEmpty();
      if (!agreed) {
        findings.error(
            request.blame(effective),
            Fault.INTERFACES_DISAGREE,
            "%s and %s time %s differently. Declare it in %s with an annotation of its own, or"
                + " @NotTimed.",
            owner(first),
            owner(other),
            names.describe(effective),
            request.type().getSimpleName());
        break;
      }
    }
    return timing;
  }

  private static boolean hasSay(ExecutableElement method) {
    return optsOut(method) || sayOf(method).isPresent();
  }

  /** A wrapper's own override, met in a user's subclass of it, has done the timing already. */
  private static boolean optsOut(ExecutableElement method) {
    return Marker.NOT_TIMED.isOn(method) || Marker.GENERATED.isOn(owner(method));
  }

  /** Returns the timing that a declaration has by its own annotation or its type's. */
  static Optional<Timing> sayOf(ExecutableElement method) {
    if (optsOut(method)) {
      return Optional.empty();
    }
    boolean coveredByType = !is(Modifier.STATIC, method) && !Declarations.isObjectMethod(method);
    return Timing.on(method).or(() -> coveredByType ? Timing.on(owner(method)) : Optional.empty());
  }
}
