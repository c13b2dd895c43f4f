package dev.warptime.internal.totals;

import dev.warptime.internal.heap.HeapBudget;
import dev.warptime.profile.Costs;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One timer's costs from one source, by slot. Only the pages in use take memory. Not thread-safe.
 */
final class SlotSums {
  private static final int SLOTS_PER_PAGE = 64;

  // A slot's cells.
  private static final int SUM = 0;
  private static final int MEASURED = 1;
  private static final int UNMEASURED = 2;
  private static final int FIRST = 3;
  private static final int CELLS = 4;

  /** A first call that is slower than the later ones by both of these was compiling or loading. */
  private static final int COLD_RATIO = 3;

  private static final long COLD_NANOS = 1_000_000;

  private final Costs.Source source;
  private final HeapBudget heap;
  private long[] @Nullable [] pages = new long[1][];
  private long measured;
  private boolean ranOutOfMemory;

  SlotSums(Costs.Source source, HeapBudget heap) {
    this.source = source;
    this.heap = heap;
  }

  void add(int slot, long amount) {
    measured++;
    if (get(slot, MEASURED) == 0) {
      add(slot, FIRST, amount);
    }
    add(slot, MEASURED, 1);
    add(slot, SUM, amount);
  }

  void addUnmeasured(int slot) {
    add(slot, UNMEASURED, 1);
  }

  boolean hasAny() {
    return measured > 0;
  }

  boolean ranOutOfMemory() {
    return ranOutOfMemory;
  }

  /** A slot that has had no measurement takes the mean of the others'. */
  Costs toCosts(int size) {
    long[] costs = new long[size];
    long[] warmUp = new long[size];
    double all = 0;
    for (int slot = 0; slot < size; slot++) {
      warmUp[slot] = warmUp(slot);
      costs[slot] = get(slot, SUM) - warmUp[slot];
      all += (double) costs[slot];
    }
    for (int slot = 0; slot < size; slot++) {
      long count = get(slot, MEASURED);
      costs[slot] +=
          Math.round(
              get(slot, UNMEASURED) * (count == 0 ? all / measured : (double) costs[slot] / count));
    }
    return new Costs(source, costs, warmUp);
  }

  /** A command's own time and a kernel's cycles never include compiling. */
  private long warmUp(int slot) {
    long later = get(slot, MEASURED) - 1;
    if (later < 1 || source == Costs.Source.CYCLES || source == Costs.Source.DEVICE_BUSY) {
      return 0;
    }
    long first = get(slot, FIRST);
    long usual = (get(slot, SUM) - first) / later;
    return first > COLD_RATIO * usual && first - usual > COLD_NANOS ? first - usual : 0;
  }

  private long get(int slot, int cell) {
    int index = slot / SLOTS_PER_PAGE;
    long[] page = index < pages.length ? pages[index] : null;
    return page == null ? 0 : page[slot % SLOTS_PER_PAGE * CELLS + cell];
  }

  private void add(int slot, int cell, long amount) {
    int index = slot / SLOTS_PER_PAGE;
    if (index >= pages.length) {
      int length = 2 * Integer.highestOneBit(index);
      heap.take((long) Integer.BYTES * (length - pages.length));
      pages = Arrays.copyOf(pages, length);
    }
    if (pages[index] == null
        && heap.tryTake(HeapBudget.Use.FIGURE, Long.BYTES * SLOTS_PER_PAGE * CELLS)) {
      pages[index] = new long[SLOTS_PER_PAGE * CELLS];
    }
    long[] page = pages[index];
    if (page == null) {
      ranOutOfMemory = true;
    } else {
      page[slot % SLOTS_PER_PAGE * CELLS + cell] += amount;
    }
  }
}
