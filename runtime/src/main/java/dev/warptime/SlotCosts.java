package dev.warptime;

import dev.warptime.profile.Costs;
import dev.warptime.profile.Costs.Source;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.atomic.AtomicInteger;

/** Sums each timer's costs by slot, from every source that it has. Thread-safe. */
final class SlotCosts {
  static final int MAX_SLOTS = 1 << 20;

  private final Notes notes;
  private final Map<String, Slots> byTimer = new ConcurrentHashMap<>();

  SlotCosts(Notes notes) {
    this.notes = notes;
  }

  /** Returns whether a slot is valid, and notes it if not. */
  boolean accepts(TimerName timer, int slot) {
    boolean valid = slot >= 0 && slot < MAX_SLOTS;
    if (!valid) {
      notes.add(
          timer + " was given a cost slot outside 0 to " + (MAX_SLOTS - 1) + ", and charged none.");
    }
    return valid && !timer.isRegion();
  }

  /** Adds to a slot. The cost is only as good as the clocks of the hardware that measured it. */
  void add(TimerName timer, Source source, int slot, long amount, List<Hardware> measuredOn) {
    Slots slots = byTimer.get(timer.text());
    if (slots == null) {
      slots = byTimer.computeIfAbsent(timer.text(), unused -> new Slots());
    }
    for (int i = 0; i < measuredOn.size(); i++) {
      slots.hardware.add(measuredOn.get(i));
    }
    slots.add(source, slot, amount);
  }

  Map<String, Costs> toMap() {
    Map<String, Costs> costs = new HashMap<>();
    byTimer.forEach((name, slots) -> slots.putBest(name, costs));
    return costs;
  }

  private static final class Slots {
    final Set<Hardware> hardware = new CopyOnWriteArraySet<>();
    private final AtomicInteger size = new AtomicInteger();
    private final Map<Source, Counters> bySource = new ConcurrentHashMap<>();

    void add(Source source, int slot, long amount) {
      if (slot >= size.get()) {
        size.accumulateAndGet(slot + 1, Math::max);
      }
      Counters counters = bySource.get(source);
      if (counters == null) {
        counters = bySource.computeIfAbsent(source, unused -> new Counters(MAX_SLOTS, 10));
      }
      counters.add(slot, amount);
    }

    void putBest(String name, Map<String, Costs> costs) {
      for (Source source : Source.values()) {
        Counters counters = bySource.get(source);
        if (counters != null && hardware.stream().allMatch(device -> device.canGive(source))) {
          costs.put(name, new Costs(source, Arrays.copyOf(counters.toArray(), size.get())));
          return;
        }
      }
    }
  }
}
