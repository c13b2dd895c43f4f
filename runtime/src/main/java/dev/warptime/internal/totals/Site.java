package dev.warptime.internal.totals;

import org.jspecify.annotations.Nullable;

/**
 * A node of the call tree that all threads share. Each thread keeps its own {@link Tally} of it.
 */
public final class Site {
  /** The position in the order of creation, in which a caller comes before its callees. */
  public final int index;

  public final TimerName name;
  public final @Nullable Site caller;

  /** Call durations by bucket, from threads that have no histogram of their own here. */
  public final Counters durations = Counters.forDurations();

  /** The sum of dead threads' tallies. Guarded by {@link Recording#tallyLock}. */
  public @Nullable Tally retired;

  /** Null unless the setting {@code measure} asks for it. */
  public final @Nullable UsageTotal usage;

  Site(int index, TimerName name, @Nullable Site caller, @Nullable UsageTotal usage) {
    this.usage = usage;
    this.index = index;
    this.name = name;
    this.caller = caller;
  }
}
