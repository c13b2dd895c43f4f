package dev.warptime.internal.totals;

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

  private final AtomicInteger lent = new AtomicInteger();

  long @Nullable [] borrow() {
    int count = lent.get();
    return count < MAX_HISTOGRAMS && lent.compareAndSet(count, count + 1)
        ? new long[BUCKETS]
        : null;
  }

  void giveBack() {
    lent.decrementAndGet();
  }
}
