package dev.warptime.internal.totals;

import dev.warptime.internal.heap.HeapBudget;
import dev.warptime.profile.Distribution;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Lends busy tallies a histogram of their own, which is faster than the site's shared one but takes
 * 16 KiB. The total is bounded, whatever the number of threads and timers.
 */
final class HistogramBudget {
  static final int CALLS_TO_QUALIFY = 1024;

  private static final int MAX_HISTOGRAMS = 2048;

  /** Up to 69 s. Longer calls are too rare to contend for the shared histogram. */
  private static final int BUCKETS = Distribution.bucketOf(1L << 36);

  private static final long BYTES = (long) Long.BYTES * BUCKETS;

  private final HeapBudget heap;
  private final AtomicInteger left;

  HistogramBudget(HeapBudget heap) {
    this.heap = heap;
    left = new AtomicInteger((int) Math.min(MAX_HISTOGRAMS, heap.limit() / 5 / BYTES));
  }

  long @Nullable [] borrow() {
    if (left.get() <= 0 || !heap.tryTake(HeapBudget.Use.DETAIL, BYTES)) {
      return null;
    }
    left.decrementAndGet();
    return new long[BUCKETS];
  }

  void giveBack() {
    left.incrementAndGet();
    heap.giveBack(BYTES);
  }
}
