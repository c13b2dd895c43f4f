package dev.warptime.text;

import dev.warptime.profile.Costs;
import dev.warptime.profile.DeviceUse;
import dev.warptime.profile.MemoryUse;
import dev.warptime.profile.Metric;
import dev.warptime.profile.Profile;
import dev.warptime.profile.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/** The parts of the table that are about devices: their commands, memory, and cost slots. */
final class DeviceTables {
  static final Column BUSY = Column.duration("Device busy", Metric.DEVICE_BUSY).ifAny();
  static final Column BYTES = Column.of("Bytes", Metric.BYTES, Units::bytes).ifAny();

  static final Column CYCLES = Column.of("Cycles", Metric.CYCLES, Units::large).ifAny();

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

  /** The ratio is true only if every command was timed, and they all did move their bytes. */
  private static String bandwidth(Row row) {
    boolean isOneKindOfTransfer = row.has(Metric.MAX) && !row.name().endsWith("map");
    return !isOneKindOfTransfer || row.deviceBusyNanos() == 0 || row.estimated(Metric.DEVICE_BUSY)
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

  static Grid costs(Profile profile, ShortNames names) {
    Grid grid =
        new Grid("Cost slots", List.of("Measured by", "Slots", "Mean", "Max", "Costliest slot"));
    profile
        .costs()
        .forEach(
            (timer, costs) -> {
              long[] bySlot = costs.toArray();
              int costliest =
                  IntStream.range(0, bySlot.length)
                      .reduce((a, b) -> bySlot[b] > bySlot[a] ? b : a)
                      .orElse(0);
              LongFunction<String> unit =
                  costs.source() == Costs.Source.CYCLES ? Units::large : Units::duration;
              LongSummaryStatistics figures = Arrays.stream(bySlot).summaryStatistics();
              grid.add(
                  0,
                  names.of(timer),
                  List.of(
                      costs.source().name().toLowerCase(Locale.ROOT).replace('_', ' '),
                      Units.count(bySlot.length),
                      unit.apply(Math.round(figures.getAverage())),
                      unit.apply(figures.getMax()),
                      String.valueOf(costliest)));
            });
    return grid;
  }
}
