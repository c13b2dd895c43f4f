package dev.warptime.internal.totals;

import dev.warptime.profile.Distribution;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** Counters that any thread may add to without a lock. Only the pages in use take memory. */
public final class Counters {
  private final int pageBits;
  private final AtomicReferenceArray<AtomicLongArray> pages;

  Counters(int capacity, int pageBits) {
    this.pageBits = pageBits;
    this.pages = new AtomicReferenceArray<>(((capacity - 1) >> pageBits) + 1);
  }

  /** Returns counters for a {@link Distribution}'s buckets, with a page for each doubling. */
  static Counters forDurations() {
    return new Counters(Distribution.BUCKETS, 6);
  }

  void add(int index, long amount) {
    int pageIndex = index >> pageBits;
    if (pages.get(pageIndex) == null) {
      pages.compareAndSet(pageIndex, null, new AtomicLongArray(1 << pageBits));
    }
    pages.get(pageIndex).getAndAdd(index & ((1 << pageBits) - 1), amount);
  }

  /** Returns the counters up to the end of the last page in use. */
  public long[] toArray() {
    int pagesInUse = pages.length();
    while (pagesInUse > 0 && pages.get(pagesInUse - 1) == null) {
      pagesInUse--;
    }
    long[] counts = new long[pagesInUse << pageBits];
    for (int pageIndex = 0; pageIndex < pagesInUse; pageIndex++) {
      AtomicLongArray page = pages.get(pageIndex);
      for (int i = 0; page != null && i < page.length(); i++) {
        counts[(pageIndex << pageBits) + i] = page.get(i);
      }
    }
    return counts;
  }
}
