package dev.warptime.internal.totals;

import dev.warptime.internal.clock.Clock;
import dev.warptime.internal.heap.HeapBudget;
import dev.warptime.profile.Distribution;
import dev.warptime.profile.Metric;
import dev.warptime.profile.Row;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Times asynchronous results, from the start of the call that returned them to their completion.
 */
public final class Completions {

  private static final int TOTAL_BYTES = 320 + Durations.BYTES;

  private static final ThreadLocal<Boolean> isAddingCallback = new ThreadLocal<>();

  private final Clock clock;
  private final Notes notes;
  private final HeapBudget heap;
  private final StageWatch watch;
  private final Map<String, Total> byTimer = new ConcurrentHashMap<>();

  Completions(Clock clock, Notes notes, HeapBudget heap, StageWatch watch) {
    this.clock = clock;
    this.notes = notes;
    this.heap = heap;
    this.watch = watch;
  }

  public void follow(
      TimerName timer, long startNanos, boolean startIsEstimated, CompletionStage<?> stage) {
    if (stage.getClass() == CompletableFuture.class) {
      addCallback(timer, startNanos, startIsEstimated, stage);
    } else if (isAddingCallback.get() == null) {
      // The program's own kind of stage may make another in a timed method, to run the callback.
      isAddingCallback.set(true);
      try {
        addCallback(timer, startNanos, startIsEstimated, stage);
      } finally {
        isAddingCallback.remove();
      }
    }
  }

  private void addCallback(
      TimerName timer, long startNanos, boolean startIsEstimated, CompletionStage<?> stage) {
    try {
      Total total = byTimer.computeIfAbsent(timer.text(), name -> new Total(name, heap));
      boolean isDone =
          stage.getClass() == CompletableFuture.class && stage.toCompletableFuture().isDone();
      boolean fits = isDone || watch.hasRoomFor(timer);
      if (startIsEstimated || !fits) {
        total.markEstimated();
      }
      if (!fits) {
        notes.add(
            timer
                + " returned a stage that was not followed, because too many had yet to complete.");
        return;
      }
      Stage followed = new Stage(total, clock, startNanos);
      var unused = stage.whenComplete((result, failure) -> followed.end(failure != null));
      if (!followed.hasEnded()) {
        watch.add(timer, stage, followed);
      }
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

  void discard() {
    byTimer.clear();
  }

  /** One stage. It holds only its total, so one that never completes pins no recording. */
  private static final class Stage implements StageWatch.Follower {
    private final Total total;
    private final Clock clock;
    private final long startNanos;
    private boolean hasEnded;

    Stage(Total total, Clock clock, long startNanos) {
      this.total = total;
      this.clock = clock;
      this.startNanos = startNanos;
    }

    @Override
    public synchronized void end(boolean failed) {
      if (!hasEnded) {
        hasEnded = true;
        total.add(clock.nanos() - startNanos, failed);
      }
    }

    @Override
    public synchronized boolean hasEnded() {
      return hasEnded;
    }
  }

  private static final class Total {
    private final HeapBudget heap;
    private final Row.Builder figures;
    private final Durations durations = new Durations();

    Total(String name, HeapBudget heap) {
      this.heap = heap;
      figures = Row.builder(name);
      heap.take(TOTAL_BYTES);
    }

    synchronized void markEstimated() {
      figures.estimated(Metric.INCLUSIVE).estimated(Metric.MIN).estimated(Metric.MAX);
    }

    synchronized void add(long nanos, boolean failed) {

      figures.add(Metric.CALLS, 1).add(Metric.FAILURES, failed ? 1 : 0);
      figures.add(Metric.INCLUSIVE, nanos).add(Metric.MIN, nanos).add(Metric.MAX, nanos);
      durations.add(Distribution.bucketOf(Math.max(0, nanos)), 1, heap);
    }

    synchronized Row toRow() {
      return (durations.isRough() ? figures.estimated(Metric.MAX) : figures)
          .durations(durations.toDistribution())
          .build();
    }
  }
}
