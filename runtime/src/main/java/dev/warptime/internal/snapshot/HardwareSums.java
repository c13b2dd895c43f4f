package dev.warptime.internal.snapshot;

import dev.warptime.internal.clock.Hardware;
import dev.warptime.internal.totals.BusyTime;
import dev.warptime.internal.totals.CommandTotals;
import dev.warptime.profile.DeviceUse;
import dev.warptime.profile.Metric;
import dev.warptime.profile.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The commands of one snapshot by physical device, on their way into {@link DeviceUse}s. */
final class HardwareSums {
  private record Sum(BusyTime busyTime, Map<String, Row.Builder> commands) {}

  private final Map<Hardware, Sum> sums = new LinkedHashMap<>();

  void add(CommandTotals.Total total, Row row) {
    sums.computeIfAbsent(total.hardware, unused -> new Sum(total.deviceBusyTime, new HashMap<>()))
        .commands
        .computeIfAbsent(row.name(), Row::builder)
        .add(row);
  }

  List<DeviceUse> toList() {
    List<DeviceUse> devices = new ArrayList<>();
    Map<String, Integer> namesakes = new HashMap<>();
    sums.forEach(
        (hardware, sum) -> {
          int number = namesakes.merge(hardware.name, 1, Integer::sum);
          devices.add(
              toUse(hardware, number == 1 ? hardware.name : hardware.name + " #" + number, sum));
        });
    return devices;
  }

  private static DeviceUse toUse(Hardware hardware, String name, Sum sum) {
    List<Row> commands =
        sum.commands.values().stream().map(Row.Builder::build).sorted(Row.BUSIEST_FIRST).toList();
    BusyTime.Reading busy =
        hardware.clockFault == null ? sum.busyTime.read() : new BusyTime.Reading(0, 0, false);
    boolean complete =
        busy.exact() && commands.stream().noneMatch(row -> row.get(Metric.MISSED_COMMANDS) > 0);
    return new DeviceUse(name, busy.windowNanos(), busy.busyNanos(), !complete, commands);
  }
}
