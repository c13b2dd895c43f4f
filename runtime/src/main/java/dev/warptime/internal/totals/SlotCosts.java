package dev.warptime.internal.totals;

import dev.warptime.internal.clock.Hardware;
import dev.warptime.internal.heap.HeapBudget;
import dev.warptime.profile.Costs;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Sums each timer's costs by slot, from every source that it has. Thread-safe. */
public final class SlotCosts {
  public static final int NO_SLOT = -1;
  public static final int MAX_SLOTS = 1 << 20;

  private static final int TIMER_BYTES = 400;

  private final Notes notes;
  private final HeapBudget heap;
  private final Map<TimerName, Timer> byTimer = new ConcurrentHashMap<>();

  SlotCosts(Notes notes, HeapBudget heap) {
    this.notes = notes;
    this.heap = heap;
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
      TimerName timer, Costs.Source source, int slot, long amount, List<Hardware> measuredOn) {
    of(timer).add(source, slot, amount, measuredOn);
  }

  /**
   * Counts a call or command whose cost is unknown. It is taken to be like the others in its slot.
   */
  public void addUnmeasured(TimerName timer, Costs.Source source, int slot) {
    of(timer).addUnmeasured(source, slot);
  }

  /**
   * Says that a timer's busy time includes kernels, and not just the transfers around unseen ones.
   */
  public void sawKernel(TimerName timer) {
    of(timer).sawKernel = true;
  }

  private Timer of(TimerName name) {
    Timer timer = byTimer.get(name);
    if (timer != null) {
      return timer;
    }
    heap.take(TIMER_BYTES);
    return byTimer.computeIfAbsent(name, unused -> new Timer());
  }

  public Map<String, Costs> toMap() {
    Map<String, Costs> costs = new HashMap<>();
    byTimer.forEach(
        (name, timer) -> timer.best(name).ifPresent(best -> costs.put(name.text(), best)));
    return costs;
  }

  void discard() {
    byTimer.clear();
  }

  private final class Timer {
    volatile boolean sawKernel;
    private final Set<Hardware> hardware = new HashSet<>();
    private final Map<Costs.Source, SlotSums> bySource = new EnumMap<>(Costs.Source.class);
    private int size;

    synchronized void add(Costs.Source source, int slot, long amount, List<Hardware> measuredOn) {
      for (int i = 0; i < measuredOn.size(); i++) {
        hardware.add(measuredOn.get(i));
      }
      sums(source, slot).add(slot, amount);
    }

    synchronized void addUnmeasured(Costs.Source source, int slot) {
      sums(source, slot).addUnmeasured(slot);
    }

    private SlotSums sums(Costs.Source source, int slot) {
      size = Math.max(size, slot + 1);
      SlotSums sums = bySource.get(source);
      if (sums == null) {
        sums = new SlotSums(source, heap);
        bySource.put(source, sums);
      }
      return sums;
    }

    synchronized Optional<Costs> best(TimerName name) {
      Optional<SlotSums> best =
          Arrays.stream(Costs.Source.values())
              .filter(this::has)
              .filter(
                  source ->
                      source != Costs.Source.DEVICE_BUSY
                          || sawKernel
                          || !has(Costs.Source.DEVICE_SPAN))
              .findFirst()
              .map(bySource::get);
      if (best.filter(SlotSums::ranOutOfMemory).isPresent()) {
        notes.addOnce(
            name + " has no costs by slot, because its slots need more memory. Raise -Xmx.");
        return Optional.empty();
      }
      return best.map(sums -> sums.toCosts(size));
    }

    private boolean has(Costs.Source source) {
      SlotSums sums = bySource.get(source);
      return sums != null
          && sums.hasAny()
          && hardware.stream().allMatch(device -> device.canGive(source));
    }
  }
}
