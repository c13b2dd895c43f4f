package dev.warptime;

import dev.warptime.internal.device.FailureCheck;
import dev.warptime.internal.device.HeldQueue;
import dev.warptime.internal.device.Queues;
import dev.warptime.internal.device.Span;
import dev.warptime.internal.listen.SourcePosition;
import dev.warptime.internal.totals.Notes;
import dev.warptime.internal.totals.Site;
import dev.warptime.internal.totals.SpanTotals;
import dev.warptime.spi.Device;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one call does on its queues: the waits of {@code sync}, and the fences of a span. */
final class QueueWork {
  private final TimedThread thread;
  private final NamedTimer timer;
  private List<HeldQueue> queues = List.of();
  private @Nullable Span span;
  private boolean unsynchronised;

  private QueueWork(TimedThread thread, NamedTimer timer) {
    this.thread = thread;
    this.timer = timer;
  }

  /**
   * Runs before the call is pushed, so that the wait for earlier work counts against its caller.
   */
  static QueueWork begin(
      TimedThread thread, Frame frame, NamedTimer timer, List<? extends Device> passed) {
    QueueWork work = new QueueWork(thread, timer);
    thread.context.callbacks.isInCallback = true;
    try {
      work.begin(frame, passed);
    } finally {
      thread.context.callbacks.isInCallback = false;
    }
    return work;
  }

  private void begin(Frame frame, List<? extends Device> passed) {
    try {
      queues = thread.engine.queues.choose(passed, timer.device, thread.context.used());
    } catch (Queues.NoDeviceException e) {
      noteUnsynchronised(Notes.reason(e));
      if (timer.spans()) {
        newSpan(frame).miss(Notes.reason(e));
      }
      return;
    }
    await();
    if (timer.spans()) {
      span = newSpan(frame);
      span.begin(queues);
    }
  }

  /** Returns the host's clock at the end of the call, which stands for {@code weight} calls. */
  long end(int slot, long weight) {
    thread.context.callbacks.isInCallback = true;
    try {
      // With no wait to include, the clock comes first and the fence's cost stays out of the row.
      long endNanos = timer.syncs() ? 0 : thread.clock.nanos();
      if (span != null) {
        span.end(slot, weight);
      }
      await();
      return timer.syncs() ? thread.clock.nanos() : endNanos;
    } finally {
      thread.context.callbacks.isInCallback = false;
    }
  }

  /**
   * Under the setting {@code check}, waits for the call's work and returns what to throw, if any.
   */
  @Nullable DeviceException check() {
    FailureCheck check = thread.context.check;
    if (check == null || !timer.isChecked()) {
      return null;
    }
    thread.context.callbacks.isInCallback = true;
    long start = thread.clock.nanos();
    try {
      String failure = check.after(thread.innermost(), queues);
      return failure == null
          ? null
          : new DeviceException(
              timer.name + ", called at " + SourcePosition.ofCaller() + ": " + failure);
    } finally {
      thread.context.callbacks.isInCallback = false;
      // The call's own figures are already in, so this goes to its caller.
      thread.addBlocked(thread.clock.nanos() - start);
    }
  }

  boolean isUnsynchronised() {
    return unsynchronised;
  }

  /** Lets go of the devices, whether or not the call came to its {@link #end}. */
  void release() {
    if (span != null) {
      span.cancelIfOpen();
    }
    for (HeldQueue queue : queues) {
      queue.release();
    }
    queues = List.of();
  }

  private void await() {
    if (!timer.syncs()) {
      return;
    }
    long start = thread.clock.nanos();
    for (HeldQueue queue : queues) {
      String failure = queue.await();
      if (failure != null) {
        noteUnsynchronised(failure);
      }
    }
    thread.addBlocked(queues.isEmpty() ? 0 : thread.clock.nanos() - start);
  }

  private void noteUnsynchronised(String reason) {
    if (timer.syncs() && !unsynchronised) {
      unsynchronised = true;
      thread.recording.notes.add(timer.name + " was not synchronised: " + reason + ".");
    }
  }

  private Span newSpan(Frame frame) {
    Site from = frame == frame.outermost ? frame.tally.site : thread.site();
    SpanTotals.Total total = thread.recording.spans.total(from, siteOfEnclosingSpan());
    return new Span(thread.recording, thread.timeline, timer.name, total);
  }

  /** Returns where callers stop gaining this call's span, because their own already covers it. */
  private Site siteOfEnclosingSpan() {
    Frame caller = thread.innermost();
    while (caller.id != FrameStack.ROOT_ID && !isCoveredBy(caller.extrasIfAny())) {
      caller = thread.callerOf(caller);
    }
    return thread.siteInside(caller);
  }

  private boolean isCoveredBy(@Nullable FrameExtras caller) {
    if (caller == null) {
      return false;
    }
    Span outer = caller.queueWork == null ? null : caller.queueWork.span;
    return caller.spanIsEstimated || (outer != null && outer.coversAll(queues));
  }
}
