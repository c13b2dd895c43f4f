package dev.warptime.internal.timeline;

/** The events that a timeline had no room for. Thread-safe. */
public final class Losses {
  private long count;
  private long lastEndNanos = Long.MIN_VALUE;

  synchronized void add(long events, long endNanos) {
    count += events;
    lastEndNanos = Math.max(lastEndNanos, endNanos);
  }

  public synchronized long count() {
    return count;
  }

  public synchronized long lastEndNanos() {
    return lastEndNanos;
  }
}
