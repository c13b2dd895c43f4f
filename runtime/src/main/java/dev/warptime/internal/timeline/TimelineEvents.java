package dev.warptime.internal.timeline;

import dev.warptime.internal.clock.DeviceTimes;
import dev.warptime.internal.clock.QueueIdentity;
import dev.warptime.internal.heap.HeapBudget;
import dev.warptime.profile.Timeline;
import dev.warptime.spi.Command;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The latest calls and device work of a recording, as their clocks read. Thread-safe. */
public final class TimelineEvents {
  /** A command or a span. */
  public record Work(
      Timeline.Kind kind,
      Command command,
      QueueIdentity queue,
      CallRing.Writer thread,
      DeviceTimes times) {}

  private static final int BYTES_PER_CALL = 29;
  private static final int BYTES_PER_WORK = 120;

  private final HeapBudget heap;
  public final Losses losses = new Losses();
  public final CallRing calls;

  public final int capacity;

  private final Deque<Work> work = new ArrayDeque<>();

  /** Keeps this many calls, and as many commands and spans; or fewer, if the heap is small. */
  public TimelineEvents(int wanted, HeapBudget heap) {
    this.heap = heap;
    capacity = (int) Math.min(wanted, heap.limit() / 3 / BYTES_PER_CALL);
    calls = new CallRing(capacity, losses);
    heap.take((long) capacity * BYTES_PER_CALL);
  }

  public synchronized void add(Work ended) {
    work.add(ended);
    if (work.size() > capacity || !heap.tryTake(HeapBudget.Use.DETAIL, BYTES_PER_WORK)) {
      losses.add(1, work.remove().times.seen());
    }
  }

  public synchronized List<Work> work() {
    return List.copyOf(work);
  }

  public synchronized void discard() {
    calls.discard();
    work.clear();
  }
}
