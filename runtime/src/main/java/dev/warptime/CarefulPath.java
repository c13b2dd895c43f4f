package dev.warptime;

import dev.warptime.internal.listen.Observation;
import dev.warptime.internal.totals.Site;
import dev.warptime.internal.totals.SlotCosts;
import dev.warptime.internal.totals.Tally;
import dev.warptime.internal.totals.UsageTotal;
import dev.warptime.profile.Costs;
import dev.warptime.spi.Device;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Enters and exits the calls that {@link TimedThread}'s fast paths cannot: first calls, recursion,
 * regions, devices, listeners, failures and misuse. Only the owning thread may use it, except where
 * a method says otherwise.
 */
final class CarefulPath {
  private final TimedThread thread;

  CarefulPath(TimedThread thread) {
    this.thread = thread;
  }

  Scope open(NamedTimer timer, List<? extends Device> passed) {
    try {
      dropAbandoned();
      Frame frame = thread.vacant(timer.name);
      if (frame == null) {
        return Unrecorded.SCOPE;
      }
      enter(frame, timer, passed);
      return frame;
    } catch (OutOfMemoryError | StackOverflowError e) {
      // The program may yet have room for its own call.
      return Unrecorded.SCOPE;
    }
  }

  private void enter(Frame frame, NamedTimer timer, List<? extends Device> passed) {
    boolean timed = timer.sample == 1 || !skips(frame, timer.sample);
    if (!timed) {
      frame.extras().spanIsEstimated = timer.spans();
    }
    if ((timed ? timer.usesDevices() : timer.isChecked())
        && !thread.context.callbacks.isInCallback) {
      QueueWork queueWork =
          QueueWork.begin(thread, frame, timed ? timer : timer.checkedOnly(), passed);
      frame.extras().queueWork = queueWork;
    }
    if (timer.isKernelTimed()) {
      frame.extras().isKernelCall = true;
    }
    boolean observed = thread.engine.listeners.areAny() && !thread.context.callbacks.isInCallback;
    if (observed) {
      Observation observation =
          new Observation(thread.engine.listeners, thread.context.callbacks, timer.name.text());
      frame.extras().observation = observation;
    }
    UsageTotal usage = frame.tally.site.usage;
    if (timed && usage != null) {
      FrameExtras extras = frame.extras();
      if (extras.usageAtEntry == null) {
        extras.usageAtEntry = new UsageTotal.Entry();
      }
      usage.begin(extras.usageAtEntry);
    }
    frame.accountedAtEntry = thread.accountedNanos();
    frame.startNanos = timed ? thread.clock.nanos() : 0;
    thread.push(frame);
    frame.untimed = !timed;
    frame.exitsFast = timer.entersFast && frame == frame.outermost && !observed;
  }

  /** A recursive call follows the outermost one, whose estimate covers it. */
  private static boolean skips(Frame frame, int sample) {
    return frame == frame.outermost ? frame.extras().skips(sample) : frame.outermost.untimed;
  }

  /** Any thread may call this, though only the owning one can end the call. */
  void close(Frame frame) {
    try {
      if (thread.javaThread != Thread.currentThread()) {
        abandon(frame, "was closed on another thread than the one that opened it");
      } else if (!frame.open) {
        thread.recording.notes.add(frame.name() + " was closed when it was not open.");
      } else {
        dropCallsInside(frame, null);
        if (!frame.abandoned) {
          exit(frame);
        }
        dropAbandoned();
      }
    } catch (OutOfMemoryError | StackOverflowError e) {
      // The program's own result or exception must get through.
      frame.abandoned = frame.open;
    }
  }

  private void exit(Frame frame) {
    FrameExtras extras = frame.extrasIfAny();
    if (frame.name().isRegion()) {
      exitRegion(frame);
    } else if (extras == null) {
      addTimedCall(frame, thread.clock.nanos() - frame.startNanos);
    } else if (frame.untimed) {
      exitUntimed(frame, extras);
    } else {
      exitTimed(frame, extras);
    }
    if (extras != null && extras.slot != SlotCosts.NO_SLOT) {
      thread.recording.costs.count(frame.name(), extras.slot, !frame.untimed);
    }
    if (extras != null || frame.failed) {
      addOutcome(frame, extras);
    }
    QueueWork queueWork = extras == null ? null : extras.queueWork;
    DeviceException failure = queueWork == null ? null : queueWork.check();
    boolean returnedNormally = !frame.failed;
    leave(frame);
    if (failure != null && returnedNormally) {
      throw failure;
    }
  }

  private void addTimedCall(Frame frame, long nanos) {
    thread.addTimedCall(frame, nanos, frame.claimInclusive(nanos), thread.account(frame, nanos));
  }

  /** A region accounts for no time, so it takes nothing from the timer around it. */
  private void exitRegion(Frame frame) {
    long nanos = thread.clock.nanos() - frame.startNanos;
    thread.addTimedCall(frame, nanos, frame.claimInclusive(nanos), 0);
  }

  private void exitUntimed(Frame frame, FrameExtras extras) {
    Tally tally = frame.tally;
    if (frame == frame.outermost) {
      long nanos = extras.lastTimedNanos;
      tally.addUntimedCall(frame.claimInclusive(nanos), thread.account(frame, nanos));
    } else {
      tally.addUntimedCall(0, 0);
    }
  }

  private void exitTimed(Frame frame, FrameExtras extras) {
    QueueWork queueWork = extras.queueWork;
    long weight = frame == frame.outermost ? frame.tally.untimedTail + 1 : 1;
    long end = queueWork == null ? thread.clock.nanos() : queueWork.end(extras.slot, weight);
    extras.lastTimedNanos = end - frame.startNanos;
    extras.lastBlockedNanos = extras.blockedNanos;
    UsageTotal usage = frame.tally.site.usage;
    if (usage != null && extras.usageAtEntry != null && frame == frame.outermost) {
      usage.end(extras.usageAtEntry, weight);
    }
    frame.tally.untimedTail -= weight - 1;
    addTimedCall(frame, extras.lastTimedNanos);
    if (extras.slot != SlotCosts.NO_SLOT) {
      thread.recording.costs.add(
          frame.name(), Costs.Source.HOST, extras.slot, extras.lastTimedNanos, List.of());
    }
  }

  private static void addOutcome(Frame frame, @Nullable FrameExtras extras) {
    long blocked = 0;
    if (extras != null && frame == frame.outermost) {
      blocked = frame.untimed ? extras.lastBlockedNanos : extras.blockedNanos;
    }
    QueueWork queueWork = extras == null ? null : extras.queueWork;
    frame.tally.addOutcome(
        frame.failed, queueWork != null && queueWork.isUnsynchronised(), blocked);
  }

  /** Takes the innermost call off the stack, recorded or not, and readies it for its next use. */
  private void leave(Frame frame) {
    thread.pop(frame);
    frame.started = false;
    frame.abandoned = false;
    frame.untimed = false;
    boolean failed = frame.failed;
    frame.failed = false;
    FrameExtras extras = frame.extrasIfAny();
    if (extras != null) {
      QueueWork queueWork = extras.queueWork;
      long blocked = extras.blockedNanos;
      Map<Object, Runnable> atExit = extras.atExit;
      Observation observation = extras.observation;
      extras.clear();
      if (atExit != null) {
        atExit.values().forEach(Runnable::run);
      }
      thread.addBlocked(blocked);
      if (queueWork != null) {
        queueWork.release();
      }
      if (observation != null && thread.javaThread == Thread.currentThread()) {
        observation.end(failed);
      }
    }
  }

  /**
   * Runs a task with its timers hanging from a site. They take no time from that site's own calls.
   */
  void runAt(Site site, Runnable task) {
    Frame around = thread.innermost();
    int before = thread.moveTo(site);
    try {
      task.run();
    } finally {
      if (around.open || around.id == FrameStack.ROOT_ID) {
        dropCallsInside(around, "its task");
        thread.moveBack(before);
      }
    }
  }

  /** Gives up on an open call that may have others inside it. */
  void abandon(Frame frame, String misuse) {
    frame.abandoned = frame.open;
    frame.leaveFastExit();
    thread.recording.notes.add(frame.name() + " " + misuse + ", so that call is not counted.");
  }

  private void dropCallsInside(Frame frame, @Nullable String ending) {
    while (!thread.isInnermost(frame)) {
      Frame inner = thread.innermost();
      if (!inner.abandoned) {
        abandon(
            inner,
            "was still running when "
                + (ending != null ? ending : "\"" + frame.name().text() + "\" around it")
                + " ended");
      }
      leave(inner);
    }
  }

  private void dropAbandoned() {
    while (thread.innermost().abandoned) {
      leave(thread.innermost());
    }
  }

  /** Lets go of what a dead thread left open. Any thread may call this, once the owner has died. */
  void dropOpenCalls() {
    while (!thread.isEmpty()) {
      if (!thread.innermost().abandoned) {
        abandon(thread.innermost(), "was still running when its thread ended");
      }
      leave(thread.innermost());
    }
  }
}
