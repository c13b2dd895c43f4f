package dev.warptime.profile;

/** What a device command does. */
public enum CommandKind {
  /** Runs a kernel. */
  KERNEL,
  /** Moves bytes from the host to a device. */
  WRITE,
  /** Moves bytes from a device to the host. */
  READ,
  /** Moves bytes from one place on a device to another. */
  COPY,
  /** Sets memory to a pattern. */
  FILL,
  /** Lets the host see a device's memory, which may or may not need a copy. */
  MAP,
  /** Ends a map. */
  UNMAP,
  /** Moves memory between devices, or between one and the host. */
  MIGRATE,
  /** Any other, such as a marker; or the sum of commands of several kinds. */
  OTHER;

  /**
   * Returns the kind for which {@code ProfiledCL} uses a row's name. This is only for a command
   * that comes with no kind.
   */
  public static CommandKind ofConventionalName(String name) {
    return switch (name) {
      case "write" -> WRITE;
      case "read" -> READ;
      case "copy" -> COPY;
      case "fill" -> FILL;
      case "map" -> MAP;
      case "unmap" -> UNMAP;
      case "migrate" -> MIGRATE;
      default -> name.startsWith("kernel:") || name.equals("native kernel") ? KERNEL : OTHER;
    };
  }

  /**
   * Returns whether its bytes count as moved. Those of a map and its unmap count once, at the map.
   */
  public boolean movesItsBytes() {
    return this != FILL && this != UNMAP;
  }

  /** Returns whether it moves bytes from one place to another. */
  public boolean isTransfer() {
    return this != KERNEL && this != FILL && this != OTHER;
  }
}
