package dev.warptime.internal.device;

import dev.warptime.internal.clock.Clock;
import dev.warptime.spi.Event;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds out whether a driver gives ticks in place of nanoseconds, where it is known that it may.
 * Two commands are enqueued a moment apart, and the stamps of their enqueueing show how much of the
 * device's time that was. It goes into the backlog before any result that needs the answer.
 */
final class TickCheck implements PendingResult {
  /** The pause between the two is this many times as long as an enqueue, within bounds. */
  private static final int PAUSE_IN_ENQUEUES = 10;

  private static final long LEAST_PAUSE_NANOS = 200_000;
  private static final long MOST_PAUSE_NANOS = 5_000_000;

  private final HeldQueue queue;
  private final double suspectedTick;
  private final List<Event> events = new ArrayList<>();
  private long leastNanos;
  private long mostNanos;

  private TickCheck(HeldQueue queue, double suspectedTick) {
    this.queue = queue;
    this.suspectedTick = suspectedTick;
  }

  /** The caller holds a lease. */
  static void startIfNeeded(HeldQueue queue, Clock clock) {
    if (queue.hardware.tickNanos != 0 || !queue.isCheckingTicks.compareAndSet(false, true)) {
      return;
    }
    TickCheck check = null;
    try {
      double suspected = queue.device.suspectedTickNanos();
      if (suspected == 1) {
        queue.hardware.tickNanos = 1;
        return;
      }
      check = new TickCheck(queue, suspected);
      check.enqueue(clock);
      queue.backlog.add(check);
    } catch (Throwable e) {
      // This queue gives no times, so it need not be asked again.
      if (check != null) {
        check.events.forEach(queue::release);
      }
    }
  }

  private void enqueue(Clock clock) {
    // The first enqueue is slow, and would blur the moment.
    events.add(queue.enqueueStamp());
    long beforeFirst = clock.nanos();
    events.add(queue.enqueueStamp());
    long afterFirst = clock.nanos();
    ClockTrial.pause(
        Math.max(
            LEAST_PAUSE_NANOS,
            Math.min(MOST_PAUSE_NANOS, PAUSE_IN_ENQUEUES * (afterFirst - beforeFirst))));
    leastNanos = clock.nanos() - afterFirst;
    events.add(queue.enqueueStamp());
    mostNanos = clock.nanos() - beforeFirst;
  }

  @Override
  public boolean tryCollect() {
    try {
      if (!events.stream().allMatch(Event::hasEnded)) {
        return false;
      }
      long apart = events.get(2).queuedNanos() - events.get(1).queuedNanos();
      boolean countsTicks =
          apart < leastNanos / 2
              && apart * suspectedTick > leastNanos / 2.0
              && apart * suspectedTick < 2.0 * mostNanos;
      queue.hardware.tickNanos = countsTicks ? suspectedTick : 1;
    } catch (Throwable e) {
      // The queue's work has failed. Its next command brings another check.
    }
    discard();
    return true;
  }

  @Override
  public void await() {
    events.forEach(Event::await);
  }

  @Override
  public void discard() {
    events.forEach(queue::release);
    queue.isCheckingTicks.set(false);
  }
}
