package dev.warptime.internal.timeline;

import dev.warptime.internal.clock.DeviceTimes;
import dev.warptime.internal.clock.QueueIdentity;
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

  public final Losses losses = new Losses();
  public final CallRing calls;

  public final int capacity;

  private final Deque<Work> work = new ArrayDeque<>();

  /** Keeps this many calls, and as many commands and spans; or fewer, if the heap is small. */
  public TimelineEvents(int wanted) {
    // A call and a command take 170 bytes between them, so this leaves the program over 80%.
    capacity = (int) Math.min(wanted, Runtime.getRuntime().maxMemory() / 1024);
    calls = new CallRing(capacity, losses);
  }

  public synchronized void add(Work ended) {
    if (work.size() >= capacity) {
      losses.add(1, work.remove().times.seen());
    }
    work.add(ended);
  }

  public synchronized List<Work> work() {
    return List.copyOf(work);
  }

  public synchronized void discard() {
    calls.discard();
    work.clear();
  }
}
