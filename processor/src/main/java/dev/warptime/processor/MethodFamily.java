package dev.warptime.processor;

import static dev.warptime.processor.Declarations.owner;
import static dev.warptime.processor.Declarations.packageOf;

import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;

/** One method of a type, with every declaration of it in the type and its supertypes. */
final class MethodFamily {
  private final Hierarchy hierarchy;
  private final Types types;

  /** Superclasses' from the nearest up, then interfaces'. */
  private final List<ExecutableElement> declarations = new ArrayList<>();

  private boolean hasUnrelatedTwin;

  MethodFamily(ExecutableElement nearest, Hierarchy hierarchy, Types types) {
    this.hierarchy = hierarchy;
    this.types = types;
    declarations.add(nearest);
  }

  /** Adds a declaration from a further supertype, if it is one of this method. */
  boolean tryAdd(ExecutableElement further) {
    ExecutableType ours = hierarchy.asMember(declarations.get(0));
    ExecutableType theirs = hierarchy.asMember(further);
    if (!types.isSubsignature(ours, theirs) && !types.isSubsignature(theirs, ours)) {
      return false;
    }
    // Only its own package can override a package-private method (JLS 8.4.8.1).
    if (Declarations.isPackagePrivate(further)
        && declarations.stream().noneMatch(d -> packageOf(d).equals(packageOf(further)))) {
      hasUnrelatedTwin |= packageOf(further).equals(packageOf(hierarchy.type));
      return false;
    }
    return declarations.add(further);
  }

  List<ExecutableElement> declarations() {
    return declarations;
  }

  /** Returns whether an override in the type's package would capture a second, distinct method. */
  boolean hasUnrelatedTwin() {
    return hasUnrelatedTwin;
  }

  /** Returns the declaration that a call on the type resolves to (JLS 15.12.2.5). */
  ExecutableElement effective() {
    List<ExecutableElement> candidates = candidates();
    return candidates.stream()
        .filter(candidate -> candidates.stream().allMatch(other -> canStandFor(candidate, other)))
        .findFirst()
        .orElse(candidates.get(0));
  }

  private List<ExecutableElement> candidates() {
    ExecutableElement nearest = declarations.get(0);
    return owner(nearest).getKind().isInterface() ? notOverridden(declarations) : List.of(nearest);
  }

  /** Returns those of some interfaces' declarations that no other one among them overrides. */
  List<ExecutableElement> notOverridden(List<ExecutableElement> some) {
    return some.stream()
        .filter(method -> some.stream().noneMatch(other -> isInSubtype(other, method)))
        .toList();
  }

  private boolean isInSubtype(ExecutableElement lower, ExecutableElement upper) {
    return !lower.equals(upper) && isErasedSubtype(owner(lower).asType(), owner(upper).asType());
  }

  private boolean canStandFor(ExecutableElement method, ExecutableElement other) {
    if (method.equals(other)) {
      return true;
    }
    ExecutableType ours = hierarchy.asMember(method);
    ExecutableType theirs = hierarchy.asMember(other);
    TypeMirror result = ours.getReturnType();
    boolean resultFits =
        switch (result.getKind()) {
          case VOID -> true;
          // Two generic methods have distinct type variables, which only erasure can compare.
          default ->
              ours.getTypeVariables().isEmpty()
                  ? types.isSubtype(result, theirs.getReturnType())
                  : isErasedSubtype(result, theirs.getReturnType());
        };
    return resultFits && types.isSubsignature(ours, theirs) && !isErasureOf(theirs, ours);
  }

  /**
   * Only the erased signature overrides both, though ecj calls each a subsignature of the other.
   */
  private boolean isErasureOf(ExecutableType plain, ExecutableType generic) {
    return isErased(plain) && !isErased(generic);
  }

  private boolean isErased(ExecutableType method) {
    return method.getTypeVariables().isEmpty()
        && method.getParameterTypes().stream().allMatch(p -> types.isSameType(p, types.erasure(p)));
  }

  /** Returns the declarations, other than the effective one, whose throws clauses also bind. */
  List<ExecutableElement> rivals() {
    ExecutableElement effective = effective();
    return candidates().stream().filter(candidate -> !candidate.equals(effective)).toList();
  }

  /** Returns whether every declaration that binds an override lets it throw this. */
  boolean allowsThrowing(TypeMirror thrown) {
    List<ExecutableElement> candidates = candidates();
    return candidates.size() == 1
        || candidates.stream()
            .map(method -> hierarchy.asMember(method).getThrownTypes())
            .allMatch(clause -> clause.stream().anyMatch(type -> isErasedSubtype(thrown, type)));
  }

  private boolean isErasedSubtype(TypeMirror type, TypeMirror supertype) {
    return types.isSubtype(types.erasure(type), types.erasure(supertype));
  }
}
