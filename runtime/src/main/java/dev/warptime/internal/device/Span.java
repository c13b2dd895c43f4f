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
  private boolean missed;

  public Span(
      Recording recording, CallRing.@Nullable Writer lane, TimerName name, SpanTotals.Total total) {
    this.recording = recording;
    this.lane = lane;
    this.name = name;
    this.total = total;
  }

  public void begin(List<HeldQueue> queues) {
    beganNanos = recording.clock.nanos();
    for (HeldQueue queue : queues) {
      hardware.add(queue.hardware);
      Event first = fence(queue);
      if (first == null) {
        cancelIfOpen();
        return;
      }
      open.add(new Fences(queue, first));
    }
  }

  public void end(int slot, long weight) {
    for (Fences fences : open) {
      fences.last = fence(fences.queue);
    }
    if (missed) {
      cancelIfOpen();
      return;
    }
    this.slot = slot;
    this.weight = weight;
    outstanding = open.size();
    total.expect();
    for (Fences fences : open) {
      fences.queue.backlog.add(fences);
    }
    open.clear();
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

  public boolean coversAll(List<HeldQueue> queues) {
    int covered = 0;
    for (Fences fences : open) {
      covered += queues.contains(fences.queue) ? 1 : 0;
    }
    return covered > 0 && covered == queues.size();
  }

  /** Gives up on this span, for a reason that continues a sentence. */
  public synchronized void miss(String reason) {
    if (!missed) {
      missed = true;
      if (outstanding == 0) {
        total.expect();
      }
      recording.notes.add(name + " has no device time for a call: " + reason + ".");
    }
  }

  private @Nullable Event fence(HeldQueue queue) {
    try {
      if (queue.backlog.hasRoom()) {
        FenceCheck.startOnce(queue);
        return queue.device.fence();
      }
      miss(queue.backlog.whyFull());
    } catch (Throwable e) {
      miss("on " + queue + ", " + Notes.reason(e));
    }
    return null;
  }

  private synchronized void arrive(long nanos) {
    longestNanos = Math.max(longestNanos, nanos);
    if (--outstanding == 0 && !missed) {
      total.add(longestNanos * weight, hardware);
      if (slot != SlotCosts.NO_SLOT) {
        recording.costs.add(name, Costs.Source.DEVICE_SPAN, slot, longestNanos, hardware);
      }
    }
  }

  /** The pair of fences on one device. */
  private final class Fences implements PendingResult {
    final HeldQueue queue;
    final Event first;
    @Nullable Event last;

    Fences(HeldQueue queue, Event first) {
      this.queue = queue;
      this.first = first;
    }

    @Override
    public boolean tryCollect() {
      try {
        if (last == null || !last.hasEnded()) {
          return false;
        }
        measure(first.endNanos(), last.endNanos());
      } catch (Throwable e) {
        miss("its fence on " + queue + " failed with " + Notes.reason(e));
      }
      discard();
      return true;
    }

    private void measure(long begin, long end) {
      long seen = recording.clock.nanos();
      String fault = queue.timestamps.reject(begin, end, beganNanos, seen);
      if (fault != null) {
        miss("the driver of " + queue + " gave " + fault);
        return;
      }
      if (recording.timeline != null && lane != null) {
        DeviceTimes times = new DeviceTimes(beganNanos, first.queuedNanos(), begin, end, seen);
        recording.timeline.add(
            new TimelineEvents.Work(
                Timeline.Kind.SPANS,
                new Command(CommandKind.OTHER, name.text(), 0),
                queue.identity,
                lane,
                times));
      }
      arrive(end - begin);
    }

    @Override
    public void await() {
      if (last != null) {
        last.await();
      }
    }

    @Override
    public void discard() {
      queue.release(first);
      if (last != null) {
        queue.release(last);
      }
    }
  }
}
