package dev.warptime.internal.totals;

import dev.warptime.internal.clock.Clock;
import dev.warptime.profile.Distribution;
import dev.warptime.profile.Metric;
import dev.warptime.profile.Row;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Times asynchronous results, from the start of the call that returned them to their completion.
 */
public final class Completions {
  /**
   * Each holds a callback, and a method may return one stage that never completes over and over.
   */
  public static final int MAX_INCOMPLETE = 131_072;

  private final Clock clock;
  private final Notes notes;
  private final Map<String, Total> byTimer = new ConcurrentHashMap<>();

  Completions(Clock clock, Notes notes) {
    this.clock = clock;
    this.notes = notes;
  }

  public void follow(
      TimerName timer, long startNanos, boolean startIsEstimated, CompletionStage<?> stage) {
    try {
      Total total = byTimer.computeIfAbsent(timer.text(), Total::new);
      if (!total.tryBegin(startIsEstimated)) {
        notes.add(
            timer
                + " returned a stage that was not followed, because "
                + MAX_INCOMPLETE
                + " had yet to complete.");
        return;
      }
      Clock clock = this.clock;
      // The callback holds only the total, so a stage that never completes pins no recording.
      var unused =
          stage.whenComplete((result, failure) -> total.add(clock.nanos() - startNanos, failure));
    } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
      notes.add(timer + " returned a stage that could not be followed: " + Notes.reason(e) + ".");
    }
  }

  public List<Row> toRows() {
    return byTimer.values().stream()
        .map(Total::toRow)
        .filter(row -> row.calls() > 0)
        .sorted(Comparator.comparing(Row::name))
        .toList();
  }

  private static final class Total {
    private final Row.Builder figures;
    private final Counters durations = Counters.forDurations();

    private int incomplete;

    Total(String name) {
      figures = Row.builder(name);
    }

    synchronized boolean tryBegin(boolean startIsEstimated) {
      boolean fits = incomplete < MAX_INCOMPLETE;
      incomplete += fits ? 1 : 0;
      if (startIsEstimated || !fits) {
        figures.estimated(Metric.INCLUSIVE).estimated(Metric.MIN).estimated(Metric.MAX);
      }
      return fits;
    }

    synchronized void add(long nanos, @Nullable Throwable failure) {
      incomplete--;
      figures.add(Metric.CALLS, 1).add(Metric.FAILURES, failure == null ? 0 : 1);
      figures.add(Metric.INCLUSIVE, nanos).add(Metric.MIN, nanos).add(Metric.MAX, nanos);
      durations.add(Distribution.bucketOf(Math.max(0, nanos)), 1);
    }

    synchronized Row toRow() {
      return figures.durations(Distribution.of(durations.toArray())).build();
    }
  }
}
