package dev.warptime.profile;

import java.util.List;

/**
 * How busy one physical device was, over all its queues. Times are by the device's own clock.
 *
 * @param windowNanos from the start of its first observed command to the end of its last
 * @param busyNanos the part of the window in which at least one observed command was running
 * @param estimated whether commands are known to be missing from the busy time
 * @param commands a row for each kind of command, the largest busy time first
 */
public record DeviceUse(
    String name, long windowNanos, long busyNanos, boolean estimated, List<Row> commands) {

  /** Copies the list. */
  public DeviceUse {
    commands = List.copyOf(commands);
  }

  /**
   * Returns the rest of the window: the device was idle, or ran commands that were not observed.
   */
  public long idleOrUnobservedNanos() {
    return Math.max(0, windowNanos - busyNanos);
  }

  DeviceUse minus(DeviceUse earlier) {
    return new DeviceUse(
        name,
        Math.max(0, windowNanos - earlier.windowNanos),
        Math.max(0, busyNanos - earlier.busyNanos),
        estimated || earlier.estimated,
        Changes.ofRows(commands, earlier.commands).stream().sorted(Row.BUSIEST_FIRST).toList());
  }
}
