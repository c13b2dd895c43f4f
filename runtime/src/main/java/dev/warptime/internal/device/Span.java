package dev.warptime.internal.device;

import dev.warptime.internal.clock.DeviceTimes;
import dev.warptime.internal.clock.Hardware;
import dev.warptime.internal.timeline.CallRing;
import dev.warptime.internal.timeline.TimelineEvents;
import dev.warptime.internal.totals.Notes;
import dev.warptime.internal.totals.Recording;
import dev.warptime.internal.totals.SlotCosts;
import dev.warptime.internal.totals.SpanTotals;
import dev.warptime.internal.totals.TimerName;
import dev.warptime.profile.CommandKind;
import dev.warptime.profile.Costs;
import dev.warptime.profile.Timeline;
import dev.warptime.spi.Command;
import dev.warptime.spi.Event;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The device time of one call: the time between a fence before it and a fence after it. On several
 * devices, which run side by side, it is the longest of theirs, and absent if any is unknown.
 *
 * <p>The calling thread begins and ends it. Whichever thread polls a device collects it.
 */
public final class Span {
  private final Recording recording;
  private final CallRing.@Nullable Writer lane;
  private final TimerName name;
  private final SpanTotals.Total total;

  /** One for each device while the call is open, and none otherwise. */
  private final List<Fences> open = new ArrayList<>(1);

  private final List<Hardware> hardware = new ArrayList<>(1);

  private long beganNanos;
  private int slot;
  private long weight;
  private int outstanding;
  private long longestNanos;
  private long busyNanos;
  private boolean missed;
  private boolean isShared;
  private boolean wasTurnedAway;

  public Span(
      Recording recording, CallRing.@Nullable Writer lane, TimerName name, SpanTotals.Total total) {
    this.recording = recording;
    this.lane = lane;
    this.name = name;
    this.total = total;
    total.expect();
  }

  public void begin(List<QueueUse> uses) {
    beganNanos = recording.clock.nanos();
    for (QueueUse use : uses) {
      use.queue.spannedBy(use.sender);
      open.add(new Fences(use));
    }
  }

  /** A queue that only other threads used meanwhile is no part of it. */
  public void end(int slot, long weight) {
    this.slot = slot;
    this.weight = weight;
    boolean wasOpen = !open.isEmpty();
    open.removeIf(Fences::discardIfOthersOnly);
    for (Fences fences : open) {
      fences.close();
      hardware.add(fences.queue.hardware);
    }
    if (missed) {
      countIfTurnedAway();
      cancelIfOpen();
    } else if (open.isEmpty() && wasOpen) {
      outstanding = 1;
      arrive(0, 0, /* shared= */ false);
    } else {
      outstanding = open.size();
      for (Fences fences : open) {
        fences.queue.backlog.add(fences);
      }
      open.clear();
    }
  }

  private void countIfTurnedAway() {
    if (wasTurnedAway) {
      total.turnAway();
      if (slot != SlotCosts.NO_SLOT) {
        recording.costs.addUnmeasured(name, Costs.Source.DEVICE_SPAN, slot);
      }
    }
  }

  public void cancelIfOpen() {
    if (!open.isEmpty()) {
      miss("that call was dropped, and with it the spans inside it");
    }
    for (Fences fences : open) {
      fences.discard();
    }
    open.clear();
  }

  public boolean coversAll(List<QueueUse> uses) {
    int covered = 0;
    for (Fences fences : open) {
      for (int i = 0; fences.first != null && i < uses.size(); i++) {
        covered += uses.get(i).queue == fences.queue ? 1 : 0;
      }
    }
    return covered > 0 && covered == uses.size();
  }

  /** Gives up on this span, for a reason that continues a sentence. */
  public synchronized void miss(String reason) {
    if (!missed) {
      missed = true;

      recording.notes.add(name + " has no device time for a call: " + reason + ".");
    }
  }

  private synchronized void arrive(long nanos, long busy, boolean shared) {
    busyNanos += busy;
    longestNanos = Math.max(longestNanos, nanos);
    isShared |= shared;
    if (--outstanding == 0 && !missed) {
      total.add(longestNanos, busyNanos, weight, isShared, hardware);
      if (slot != SlotCosts.NO_SLOT) {
        recording.costs.add(name, Costs.Source.DEVICE_SPAN, slot, longestNanos, hardware);
      }
    }
  }

  /** The pair of fences on one queue. */
  private final class Fences implements PendingResult {
    final QueueUse use;
    final HeldQueue queue;
    final @Nullable Event first;
    private @Nullable Event last;

    /** Why a fence is missing. That matters only if the queue turns out to be part of the span. */
    private @Nullable String fault;

    private boolean hadNoRoom;

    Fences(QueueUse use) {
      this.use = use;
      queue = use.queue;
      first = fence();
    }

    boolean discardIfOthersOnly() {
      if (use.isOthersOnly()) {
        discard();
      }
      return use.isOthersOnly();
    }

    void close() {
      last = fault == null && !missed ? fence() : null;
      if (fault != null) {
        wasTurnedAway |= hadNoRoom;
        miss(fault);
      }
    }

    private @Nullable Event fence() {
      try {
        if (queue.backlog.hasRoom()) {
          TickCheck.startIfNeeded(queue, recording.clock);
          FenceCheck.startOnce(queue);
          return queue.device.fence();
        }
        hadNoRoom = true;
        fault = queue.backlog.whyFull();
      } catch (Throwable e) {
        fault = "on " + queue + ", " + Notes.reason(e);
      }
      return null;
    }

    @Override
    public boolean tryCollect() {
      try {
        if (first == null || last == null || !last.hasEnded()) {
          return false;
        }
        measure(first, queue.hardware.toNanos(last.endNanos()));
      } catch (Throwable e) {
        miss("its fence on " + queue + " failed with " + Notes.reason(e));
      }
      discard();
      return true;
    }

    private void measure(Event firstFence, long end) {
      long begin = queue.hardware.toNanos(firstFence.endNanos());
      long seen = recording.clock.nanos();
      String rejection = queue.timestamps.reject(begin, end, beganNanos, seen);
      if (rejection != null) {
        miss("the driver of " + queue + " gave " + rejection);
        return;
      }
      if (recording.timeline != null && lane != null) {
        DeviceTimes times =
            new DeviceTimes(
                beganNanos, queue.hardware.toNanos(firstFence.queuedNanos()), begin, end, seen);
        recording.timeline.add(
            new TimelineEvents.Work(
                Timeline.Kind.SPANS,
                new Command(CommandKind.OTHER, name.text(), 0),
                queue.identity,
                lane,
                times));
      }
      long share = queue.shareOfSpan(begin, end, use.sender);
      if (share < end - begin) {
        recording.spans.areShared = true;
        recording.notes.addOnce(
            "The work of several threads overlapped on "
                + queue
                + ", so each span got only its share of that time.");
      }
      arrive(share, use.busyNanos, /* shared= */ share < end - begin);
    }

    @Override
    public void await() {
      if (last != null) {
        last.await();
      }
    }

    @Override
    public void discard() {
      if (first != null) {
        queue.release(first);
      }
      if (last != null) {
        queue.release(last);
      }
    }
  }
}
