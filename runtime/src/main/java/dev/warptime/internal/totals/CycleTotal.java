package dev.warptime.internal.totals;

import dev.warptime.profile.Costs;
import dev.warptime.profile.Metric;
import dev.warptime.profile.Row;
import java.util.List;

/** The cycles that kernels counted for one timer, at one place in the call tree. Thread-safe. */
public final class CycleTotal {
  static final int BYTES = 160;

  public final CallPath path;

  private final TimerName timer;
  private final SlotCosts costs;
  private final Notes notes;
  private long missed;
  private long cycles;
  private boolean measured;
  private boolean sampled;

  CycleTotal(CallPath path, TimerName timer, SlotCosts costs, Notes notes) {
    this.path = path;
    this.timer = timer;
    this.costs = costs;
    this.notes = notes;
  }

  /** Counts a launch whose cycles are due. They are missing from the row until they are added. */
  public synchronized void expect() {
    missed++;
  }

  /**
   * Adds the cycles of some expected launches.
   *
   * @param bySlot the cycles, indexed by cost slot
   * @param estimated whether they rest on a sample of the work-items
   */
  public synchronized void add(long launches, long[] bySlot, boolean estimated) {
    missed -= launches;
    measured = true;
    sampled |= estimated;
    for (int slot = 0; slot < bySlot.length; slot++) {
      cycles += bySlot[slot];
      if (bySlot[slot] != 0 || slot == bySlot.length - 1) {
        costs.add(timer, Costs.Source.CYCLES, slot, bySlot[slot], List.of());
      }
    }
  }

  /**
   * Notes what is wrong with a launch's cycles, in words that continue a sentence about the timer.
   */
  public void note(String predicate) {
    notes.addOnce(timer + " " + predicate + ".");
  }

  public synchronized Row toRow() {
    Row.Builder row = Row.builder(timer.text()).setIfAny(Metric.MISSED_CYCLES, missed);
    if (measured) {
      row.set(Metric.CYCLES, cycles);
    }
    return (sampled ? row.estimated(Metric.CYCLES) : row).build();
  }
}
