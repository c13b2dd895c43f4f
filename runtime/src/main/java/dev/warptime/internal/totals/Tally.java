package dev.warptime.internal.totals;

import dev.warptime.profile.Distribution;
import java.lang.invoke.VarHandle;

/**
 * One thread's figures at one site. Only that thread writes, with plain stores. Another thread
 * reads through {@link #addTo}, which retries until it has seen no write in progress (a seqlock).
 */
public final class Tally {
  private static final long[] NO_HISTOGRAM = {};

  /**
   * A writer that stack overflow stopped halfway never finishes, so readers cannot wait forever.
   */
  private static final long READER_PATIENCE_NANOS = 1_000_000_000;

  public final Site site;

  /** Odd during a write. */
  private int version;

  public long calls;
  public long inclusive;

  /** Can fall below zero where a callee's time is an estimate. */
  public long exclusive;

  public long min = Long.MAX_VALUE;
  public long max;
  public long failures;
  public long unsynchronised;
  public long blocked;

  /** Calls that sampling left untimed, and how many of them came after the last timed call. */
  public long untimed;

  public long untimedTail;

  private long[] histogram = NO_HISTOGRAM;

  public Tally(Site site) {
    this.site = site;
  }

  public void addTimedCall(
      long nanos, long inclusiveNanos, long exclusiveNanos, HistogramBudget budget) {
    int stamp = beginWrite();
    calls++;
    inclusive += inclusiveNanos;
    exclusive += exclusiveNanos;
    if (nanos < min) {
      min = Math.max(0, nanos);
    }
    if (nanos > max) {
      max = nanos;
    }
    endWrite(stamp);
    int bucket = Distribution.bucketOf(nanos);
    long[] own = histogram;
    if (bucket < own.length) {
      own[bucket]++;
    } else {
      addToSharedHistogram(nanos, budget);
    }
  }

  public void addUntimedCall(long inclusiveNanos, long exclusiveNanos) {
    int stamp = beginWrite();
    calls++;
    untimed++;
    untimedTail++;
    inclusive += inclusiveNanos;
    exclusive += exclusiveNanos;
    endWrite(stamp);
  }

  /** Completes the call just added. Coming second, these can never exceed its counts and times. */
  public void addOutcome(boolean failed, boolean wasUnsynchronised, long blockedNanos) {
    int stamp = beginWrite();
    failures += failed ? 1 : 0;
    unsynchronised += wasUnsynchronised ? 1 : 0;
    blocked += blockedNanos;
    endWrite(stamp);
  }

  private void addToSharedHistogram(long nanos, HistogramBudget budget) {
    try {
      site.durations.add(Distribution.bucketOf(Math.max(0, nanos)), 1);
      if (calls >= HistogramBudget.CALLS_TO_QUALIFY && histogram == NO_HISTOGRAM) {
        long[] own = budget.borrow();
        histogram = own == null ? NO_HISTOGRAM : own;
      }
    } catch (OutOfMemoryError e) {
      // The program's result matters more than one sample of the percentiles.
    }
  }

  private int beginWrite() {
    int stamp = version | 1;
    version = stamp;
    VarHandle.storeStoreFence();
    return stamp;
  }

  private void endWrite(int stamp) {
    VarHandle.storeStoreFence();
    version = stamp + 1;
  }

  /** Adds a consistent reading of this tally to one that only the calling thread uses. */
  public void addTo(Tally sum) {
    Tally reading = new Tally(site);
    for (long deadline = 0; !tryCopyTo(reading); Thread.onSpinWait()) {
      long now = System.nanoTime();
      deadline = deadline == 0 ? now + READER_PATIENCE_NANOS : deadline;
      if (now - deadline > 0) {
        break;
      }
      reading = new Tally(site);
    }
    sum.add(reading);
  }

  private boolean tryCopyTo(Tally empty) {
    int before = version;
    VarHandle.acquireFence();
    empty.add(this);
    VarHandle.acquireFence();
    return (before & 1) == 0 && before == version;
  }

  private void add(Tally other) {
    calls += other.calls;
    inclusive += other.inclusive;
    exclusive += other.exclusive;
    min = Math.min(min, other.min);
    max = Math.max(max, other.max);
    failures += other.failures;
    unsynchronised += other.unsynchronised;
    blocked += other.blocked;
    untimed += other.untimed;
    untimedTail += other.untimedTail;
  }

  /** Returns the durations that are not in the site's shared histogram. */
  public Distribution ownDurations() {
    long[] own = histogram;
    return own == NO_HISTOGRAM ? Distribution.EMPTY : Distribution.of(own.clone());
  }

  /** Hands a dead thread's figures to the site. */
  public void retire(HistogramBudget budget) {
    if (site.retired == null) {
      site.retired = new Tally(site);
    }
    site.retired.add(this);
    for (int bucket = 0; bucket < histogram.length; bucket++) {
      if (histogram[bucket] != 0) {
        site.durations.add(bucket, histogram[bucket]);
      }
    }
    if (histogram != NO_HISTOGRAM) {
      budget.giveBack();
    }
  }
}
