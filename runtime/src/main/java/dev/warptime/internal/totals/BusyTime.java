package dev.warptime.internal.totals;

import dev.warptime.internal.heap.HeapBudget;
import java.util.Arrays;

/**
 * The length of the union of one device's command intervals, in bounded memory. Queues deliver them
 * a little out of order, so the latest are kept to merge with. Thread-safe.
 */
public final class BusyTime {
  static final int MAX_INTERVALS = 65_536;

  private static final int ALWAYS_KEPT = 1024;

  /**
   * The figures at one moment.
   *
   * @param endOnHost when the last interval ended, by the host's clock
   * @param exact false if an interval came so late that its overlap with others was unknown
   */
  public record Reading(long windowNanos, long busyNanos, long endOnHost, boolean exact) {}

  private final HeapBudget heap;

  // Disjoint, and in order.
  private long[] starts = new long[16];
  private long[] ends = new long[16];
  private int size;

  private long busyNanos;
  private long first = Long.MAX_VALUE;

  /** The intervals before this have been forgotten. */
  private long horizon = Long.MIN_VALUE;

  private boolean exact = true;
  private long endOnHost = Long.MIN_VALUE;

  BusyTime(HeapBudget heap) {
    this.heap = heap;
  }

  synchronized void add(long from, long to, long toOnHost) {
    endOnHost = Math.max(endOnHost, toOnHost);
    if (size == starts.length) {
      makeRoom();
    }
    exact &= from >= horizon;
    first = Math.min(first, from);
    long start = Math.max(from, horizon);
    long end = to;
    if (end < start) {
      return;
    }
    int after = size;
    while (after > 0 && starts[after - 1] > end) {
      after--;
    }
    int slot = after;
    for (; slot > 0 && ends[slot - 1] >= start; slot--) {
      start = Math.min(start, starts[slot - 1]);
      end = Math.max(end, ends[slot - 1]);
      busyNanos -= ends[slot - 1] - starts[slot - 1];
    }
    moveTail(after, slot + 1);
    starts[slot] = start;
    ends[slot] = end;
    busyNanos += end - start;
  }

  private void makeRoom() {
    if (size < ALWAYS_KEPT
        || (size < MAX_INTERVALS && heap.tryTake(HeapBudget.Use.FIGURE, 2L * Long.BYTES * size))) {
      starts = Arrays.copyOf(starts, 2 * size);
      ends = Arrays.copyOf(ends, 2 * size);
    } else {
      horizon = ends[size / 2 - 1];
      moveTail(size / 2, 0);
    }
  }

  private void moveTail(int from, int to) {
    System.arraycopy(starts, from, starts, to, size - from);
    System.arraycopy(ends, from, ends, to, size - from);
    size += to - from;
  }

  public synchronized Reading read() {
    return new Reading(size == 0 ? 0 : ends[size - 1] - first, busyNanos, endOnHost, exact);
  }
}
