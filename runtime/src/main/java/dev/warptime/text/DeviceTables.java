package dev.warptime.text;

import dev.warptime.profile.DeviceUse;
import dev.warptime.profile.MemoryUse;
import dev.warptime.profile.Metric;
import dev.warptime.profile.Row;
import java.util.ArrayList;
import java.util.List;

/**
 * The parts of the table that only {@code ProfiledCL} fills: each device's commands, and memory.
 */
final class DeviceTables {
  static final Column BUSY = Column.duration("Device busy", Metric.DEVICE_BUSY).ifAny();
  static final Column BYTES = Column.of("Bytes", Metric.BYTES, Units::bytes).ifAny();

  private DeviceTables() {}

  static String headline(DeviceUse device) {
    String name = "Device \"" + device.name() + "\": ";
    if (device.windowNanos() == 0) {
      return name + "no command was timed";
    }
    String mark = device.estimated() ? Column.ESTIMATE : "";
    return String.format(
        "%sbusy %s%s (%s), idle or unobserved %s%s",
        name,
        mark,
        Units.duration(device.busyNanos()),
        Units.percent(device.busyNanos(), device.windowNanos()),
        mark,
        Units.duration(device.idleOrUnobservedNanos()));
  }

  static List<Column> commandColumns() {
    return List.of(
        Column.CALLS,
        Column.FAILED,
        BUSY,
        Column.MEDIAN,
        Column.P99,
        Column.MAX,
        new Column(
            "Mean delay",
            Metric.DELAY,
            true,
            row -> Units.duration(row.get(Metric.DELAY) / Math.max(1, row.durations().count()))),
        Column.BLOCKED,
        BYTES,
        new Column("Bandwidth", Metric.BYTES, true, DeviceTables::bandwidth));
  }

  /** Bytes are counted for every command, so the ratio is only true if every one was timed. */
  private static String bandwidth(Row row) {
    return row.deviceBusyNanos() == 0 || row.estimated(Metric.DEVICE_BUSY)
        ? Column.ABSENT
        : Units.bytes((long) (row.bytes() * 1e9 / row.deviceBusyNanos())) + "/s";
  }

  static Grid memory(MemoryUse memory, ShortNames names) {
    Grid grid = new Grid("Device memory", List.of("Allocations", "Frees", "Peak", "Still live"));
    List<MemoryUse.Owner> owners = new ArrayList<>(memory.byTimer());
    if (owners.size() > 1) {
      owners.add(memory.total());
    }
    for (MemoryUse.Owner owner : owners) {
      grid.add(
          0,
          names.of(owner.name()),
          List.of(
              Units.count(owner.allocations()),
              Units.count(owner.frees()),
              Units.bytes(owner.peakBytes()),
              Units.bytes(owner.liveBytes())));
    }
    return grid;
  }
}
