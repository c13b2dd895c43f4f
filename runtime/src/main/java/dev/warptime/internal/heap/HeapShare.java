package dev.warptime.internal.heap;

import java.util.concurrent.atomic.AtomicLong;

/**
 * One purpose's share of a {@link HeapBudget}. The first bytes are reserved for it, however much
 * others have taken. Thread-safe.
 */
public final class HeapShare {
  private final HeapBudget heap;
  private final long reserved;
  private final long limit;
  private final AtomicLong taken = new AtomicLong();

  /** The bounds are percentages of the budget. */
  public HeapShare(HeapBudget heap, int reservedPercent, int mostPercent) {
    this.heap = heap;
    reserved = heap.limit() / 100 * reservedPercent;
    limit = heap.limit() / 100 * mostPercent;
  }

  public long limit() {
    return limit;
  }

  public boolean hasRoom(HeapBudget.Use use, long bytes) {
    long total = taken.get() + bytes;
    return total <= reserved || (total <= limit && heap.hasRoom(use, bytes));
  }

  public boolean tryTake(HeapBudget.Use use, long bytes) {
    boolean fits = hasRoom(use, bytes);
    if (fits) {
      take(bytes);
    }
    return fits;
  }

  public void take(long bytes) {
    taken.addAndGet(bytes);
    heap.take(bytes);
  }

  public void giveBack(long bytes) {
    take(-bytes);
  }
}
