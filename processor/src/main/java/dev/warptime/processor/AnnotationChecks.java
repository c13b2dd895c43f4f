package dev.warptime.processor;

import static dev.warptime.processor.Declarations.is;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;

/** Finds the annotations in a user's type that are wrong in themselves, or on what bears them. */
final class AnnotationChecks {
  private final TimerNames names;
  private final Findings findings;

  AnnotationChecks(TimerNames names, Findings findings) {
    this.names = names;
    this.findings = findings;
  }

  void check(TypeElement type) {
    checkTiming(type);
    for (Element member : type.getEnclosedElements()) {
      if (member instanceof ExecutableElement method) {
        checkTiming(method);
        checkPrivate(method);
        checkCostSlots(method);
      }
    }
  }

  private void checkTiming(Element element) {
    List<Marker> markers =
        Stream.of(Marker.TIMED, Marker.KERNEL_TIMED, Marker.NOT_TIMED)
            .filter(marker -> marker.isOn(element))
            .toList();
    Optional<Timing> timing = Timing.on(element);
    if (markers.size() > 1) {
      findings.error(
          element,
          Fault.TWO_ANNOTATIONS,
          "%s has both %s and %s. Keep one.%s",
          element.getSimpleName(),
          markers.get(0),
          markers.get(1),
          markers.contains(Marker.NOT_TIMED) ? "" : " @KernelTimed records host time too.");
    } else if (timing.isPresent() && timing.get().sample() < 1) {
      findings.error(
          element,
          Fault.BAD_SAMPLE,
          "sample is %s. Use 1 to time every call, or N to time about one in N.",
          timing.get().sample());
    }
  }

  private void checkPrivate(ExecutableElement method) {
    Optional<Timing> timing = Timing.on(method);
    if (timing.isPresent() && is(Modifier.PRIVATE, method)) {
      findings.error(
          method,
          Fault.PRIVATE_METHOD,
          "%s is private, so a wrapper cannot reach it. Remove \"private\", or time its body: %s",
          names.describe(method),
          names.manualScope(method, timing.get()));
    }
  }

  private void checkCostSlots(ExecutableElement method) {
    List<VariableElement> slots = costSlots(method);
    for (VariableElement slot : slots) {
      if (slot.asType().getKind() != TypeKind.INT) {
        refuseSlot(slot, "must be an int. Change its type, or remove @CostSlot");
      } else if (!slot.equals(slots.get(0))) {
        refuseSlot(slot, "is the method's second. A call has one slot: remove either annotation");
      } else if (method.getKind() == ElementKind.CONSTRUCTOR) {
        refuseSlot(slot, "belongs to a constructor, which is never timed. Remove @CostSlot");
      } else if (is(Modifier.PRIVATE, method) && Timing.on(method).isEmpty()) {
        refuseUntimedSlots(method);
      }
    }
  }

  /** Refuses a {@code @CostSlot} on a method that turns out not to be timed. */
  void refuseUntimedSlots(ExecutableElement method) {
    for (VariableElement slot : costSlots(method)) {
      refuseSlot(slot, "belongs to a method that is not timed. Time it, or remove @CostSlot");
    }
  }

  static List<VariableElement> costSlots(ExecutableElement method) {
    return List.copyOf(method.getParameters().stream().filter(Marker.COST_SLOT::isOn).toList());
  }

  private void refuseSlot(VariableElement slot, String complaint) {
    findings.error(
        slot, Fault.BAD_COST_SLOT, "The cost slot %s %s.", slot.getSimpleName(), complaint);
  }
}
