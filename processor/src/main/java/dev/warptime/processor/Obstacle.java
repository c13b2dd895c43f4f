package dev.warptime.processor;

import static dev.warptime.processor.Declarations.is;

import java.util.Optional;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

/**
 * Why a type cannot be extended.
 *
 * @param reason continues "because ..."
 * @param cure a sentence without its full stop, for a user who can edit the type
 */
record Obstacle(Fault fault, String reason, String cure) {
  private static final String USE_INTERFACE = "Annotate an interface that it implements";

  static final Obstacle NO_CONSTRUCTOR =
      new Obstacle(
          Fault.NO_CONSTRUCTOR,
          "it has no constructor that a subclass can call",
          "Give it one that is not private and takes no private type");

  static Optional<Obstacle> inDeclarationOf(TypeElement type) {
    String name = type.getQualifiedName().toString();
    return switch (type.getKind()) {
      case RECORD -> of(Fault.RECORD, "it is a record", USE_INTERFACE);
      case ENUM -> of(Fault.ENUM, "it is an enum", USE_INTERFACE);
      case ANNOTATION_TYPE ->
          of(Fault.ANNOTATION_TYPE, "it is an annotation type", "Annotate the classes instead");
      default -> {
        if (is(Modifier.FINAL, type)) {
          yield of(Fault.FINAL_TYPE, "it is final", "Remove \"final\"");
        }
        if (is(Modifier.SEALED, type)) {
          yield of(Fault.SEALED_TYPE, "it is sealed", "Annotate a non-sealed subtype");
        }
        // Only the compiler may extend these two (JLS 8.1.4).
        yield name.equals("java.lang.Enum") || name.equals("java.lang.Record")
            ? of(Fault.FINAL_TYPE, "no class may extend it", USE_INTERFACE)
            : Optional.empty();
      }
    };
  }

  private static Optional<Obstacle> of(Fault fault, String reason, String cure) {
    return Optional.of(new Obstacle(fault, reason, cure));
  }
}
