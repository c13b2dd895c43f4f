package dev.warptime.profile;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;

/** Subtracts an earlier profile from a later one, part by part. */
final class Changes {
  private Changes() {}

  static Profile between(Profile earlier, Profile now) {
    Profile.Window window = now.window();
    Map<String, Costs> costs = new HashMap<>(now.costs());
    earlier
        .costs()
        .forEach((name, old) -> costs.computeIfPresent(name, (unused, all) -> all.minus(old)));
    Profile.Window stretch =
        new Profile.Window(
            window.origin(),
            earlier.window().endNanos(),
            window.endNanos(),
            window.clockReadNanos());
    List<DeviceUse> devices =
        of(
            now.devices(),
            earlier.devices(),
            DeviceUse::name,
            DeviceUse::minus,
            d -> !d.commands().isEmpty());
    return Profile.builder(stretch)
        .tree(now.tree().minus(earlier.tree()))
        .regions(
            of(now.regions(), earlier.regions(), Region::name, Region::minus, r -> !r.isEmpty()))
        .threads(
            of(
                now.threads(),
                earlier.threads(),
                ThreadTotal::name,
                ThreadTotal::minus,
                t -> t.calls() + t.nanos() > 0))
        .costs(costs)
        .devices(devices.stream().map(device -> device.within(stretch)).toList())
        .memory(now.memory().minus(earlier.memory()))
        .completions(ofRows(now.completions(), earlier.completions()))
        .notes(
            of(
                now.countedNotes(),
                earlier.countedNotes(),
                Note::text,
                Note::minus,
                n -> n.count() > 0))
        .build();
  }

  static List<Row> ofRows(List<Row> now, List<Row> earlier) {
    return of(now, earlier, Row::name, Row::minus, row -> !row.isEmpty());
  }

  /** Subtracts things from their namesakes, and keeps those that changed. */
  static <T> List<T> of(
      List<T> now,
      List<T> earlier,
      Function<T, String> name,
      BinaryOperator<T> minus,
      Predicate<T> changed) {
    Map<String, T> before = new HashMap<>();
    earlier.forEach(item -> before.put(name.apply(item), item));
    List<T> changes = new ArrayList<>();
    for (T item : now) {
      T old = before.get(name.apply(item));
      changes.add(old == null ? item : minus.apply(item, old));
    }
    return changes.stream().filter(changed).toList();
  }
}
