package dev.warptime.internal.totals;

import dev.warptime.internal.clock.Clock;
import dev.warptime.internal.settings.Settings;
import dev.warptime.internal.timeline.TimelineEvents;
import dev.warptime.profile.ThreadTotal;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** What all threads share between one reset and the next. */
public final class Recording {
  public final Clock clock;
  public final long originEpochNanos;
  public final Notes notes = new Notes();
  public final Sites sites;
  public final SpanTotals spans = new SpanTotals();
  public final SlotCosts costs = new SlotCosts(notes);
  public final CommandTotals commands;

  /** By {@link PairKey} of the site and the timer, which differ in recursion. */
  public final Map<Long, CycleTotal> cycles = new ConcurrentHashMap<>();

  public final MemoryTotals memory = new MemoryTotals();
  public final Completions completions;
  public final HistogramBudget histograms = new HistogramBudget();

  /** Held to read the threads' tallies or retire a dead thread's, so that none counts twice. */
  public final Lock tallyLock = new ReentrantLock();

  /** The totals of dead threads, by name. Guarded by {@link #tallyLock}. */
  public final Map<String, ThreadTotal> retiredThreads = new LinkedHashMap<>();

  /** Null unless a timeline was asked for. */
  public final @Nullable TimelineEvents timeline;

  public final long originNanos;

  Recording(Settings settings, Clock clock, long previousOriginEpochNanos, int timelineCapacity) {
    this.clock = clock;
    sites = new Sites(notes, new ThreadUsage(settings.measure()));
    commands = new CommandTotals(sites, notes);
    timeline = timelineCapacity == 0 ? null : newTimeline(timelineCapacity, notes);
    completions = new Completions(clock, notes);
    // Profiles tell recordings apart by origin, so it must advance even if the wall clock does not.
    originEpochNanos =
        Math.max(System.currentTimeMillis() * 1_000_000, previousOriginEpochNanos + 1);
    originNanos = clock.nanos();
  }

  private static @Nullable TimelineEvents newTimeline(int capacity, Notes notes) {
    try {
      return new TimelineEvents(capacity);
    } catch (OutOfMemoryError e) {
      notes.add("There is no timeline, because the heap had no room for one.");
      return null;
    }
  }

  /** Returns where the cycles of a timer's kernels go, when it is called at a site. */
  public CycleTotal cyclesOf(Site site, TimerName timer) {
    return cycles.computeIfAbsent(
        PairKey.of(site.index, timer.id()), unused -> new CycleTotal(site, timer, costs, notes));
  }

  public Instant origin() {
    return Instant.EPOCH.plusNanos(originEpochNanos);
  }

  public long elapsedNanos() {
    return clock.nanos() - originNanos;
  }
}
