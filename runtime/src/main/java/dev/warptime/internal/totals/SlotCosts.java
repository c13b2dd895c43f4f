package dev.warptime.internal.totals;

import dev.warptime.internal.clock.Hardware;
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
public final class SlotCosts {
  public static final int NO_SLOT = -1;
  public static final int MAX_SLOTS = 1 << 20;

  private final Notes notes;
  private final Map<String, Slots> byTimer = new ConcurrentHashMap<>();

  SlotCosts(Notes notes) {
    this.notes = notes;
  }

  /** Returns whether a slot is valid, and notes it if not. */
  public boolean accepts(TimerName timer, int slot) {
    boolean valid = slot >= 0 && slot < MAX_SLOTS;
    if (!valid) {
      notes.add(
          timer + " was given a cost slot outside 0 to " + (MAX_SLOTS - 1) + ", and charged none.");
    }
    return valid && !timer.isRegion();
  }

  /** Adds to a slot. The cost is only as good as the clocks of the hardware that measured it. */
  public void add(
      TimerName timer, Source source, int slot, long amount, List<Hardware> measuredOn) {
    Slots slots = slotsOf(timer);
    for (int i = 0; i < measuredOn.size(); i++) {
      slots.hardware.add(measuredOn.get(i));
    }
    slots.add(source, slot, amount);
  }

  /** Counts a call, so that a slot's timed calls can stand for those that sampling passed over. */
  public void count(TimerName timer, int slot, boolean timed) {
    Slots slots = slotsOf(timer);
    slots.cover(slot);
    (timed ? slots.timedCalls : slots.skippedCalls).add(slot, 1);
  }

  private Slots slotsOf(TimerName timer) {
    Slots slots = byTimer.get(timer.text());
    return slots != null ? slots : byTimer.computeIfAbsent(timer.text(), unused -> new Slots());
  }

  public Map<String, Costs> toMap() {
    Map<String, Costs> costs = new HashMap<>();
    byTimer.forEach((name, slots) -> slots.putBest(name, costs));
    return costs;
  }

  private static final class Slots {
    final Set<Hardware> hardware = new CopyOnWriteArraySet<>();
    final Counters timedCalls = new Counters(MAX_SLOTS, 10);
    final Counters skippedCalls = new Counters(MAX_SLOTS, 10);
    private final AtomicInteger size = new AtomicInteger();
    private final Map<Source, Counters> bySource = new ConcurrentHashMap<>();

    void cover(int slot) {
      if (slot >= size.get()) {
        size.accumulateAndGet(slot + 1, Math::max);
      }
    }

    /** A slot that has had no timed call yet takes the mean of the others'. */
    private void addSkippedCalls(long[] costs) {
      long[] timed = Arrays.copyOf(timedCalls.toArray(), costs.length);
      long[] skipped = Arrays.copyOf(skippedCalls.toArray(), costs.length);
      double mean = (double) Arrays.stream(costs).sum() / Math.max(1, Arrays.stream(timed).sum());
      for (int slot = 0; slot < costs.length; slot++) {
        costs[slot] +=
            Math.round(
                skipped[slot] * (timed[slot] == 0 ? mean : (double) costs[slot] / timed[slot]));
      }
    }

    void add(Source source, int slot, long amount) {
      cover(slot);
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
          long[] bySlot = Arrays.copyOf(counters.toArray(), size.get());
          // Commands and cycles are recorded for every call, sampled or not.
          if (source == Source.HOST || source == Source.DEVICE_SPAN) {
            addSkippedCalls(bySlot);
          }
          costs.put(name, new Costs(source, bySlot));
          return;
        }
      }
    }
  }
}
