package dev.warptime.profile;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;

/** Subtracts an earlier list of named things from a later one. */
final class Changes {
  private Changes() {}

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
