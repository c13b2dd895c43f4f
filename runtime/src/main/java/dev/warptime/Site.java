package dev.warptime;

import org.jspecify.annotations.Nullable;

/**
 * A node of the call tree that all threads share. Each thread keeps its own {@link Tally} of it.
 */
final class Site {
  /** The position in the order of creation, in which a caller comes before its callees. */
  final int index;

  final TimerName name;
  final @Nullable Site caller;

  /** Call durations by bucket, from threads that have no histogram of their own here. */
  final Counters durations = Counters.forDurations();

  /** The sum of dead threads' tallies. Guarded by {@link Recording#tallyLock}. */
  @Nullable Tally retired;

  /** Null unless the setting {@code measure} asks for it. */
  final @Nullable UsageTotal usage =
      Recorder.SETTINGS.measure().isEmpty() ? null : new UsageTotal();

  Site(int index, TimerName name, @Nullable Site caller) {
    this.index = index;
    this.name = name;
    this.caller = caller;
  }
}
