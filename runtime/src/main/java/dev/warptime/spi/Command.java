package dev.warptime.spi;

import dev.warptime.profile.CommandKind;

/**
 * What was asked of a device.
 *
 * @param name its row, such as {@code kernel:push} or {@code read}
 * @param bytes how much memory it works on, or 0 for a kernel
 */
public record Command(CommandKind kind, String name, long bytes) {
  /** Makes a command that is named as {@code ProfiledCL} names those of its kind. */
  public Command(String name, long bytes) {
    this(CommandKind.ofConventionalName(name), name, bytes);
  }
}
