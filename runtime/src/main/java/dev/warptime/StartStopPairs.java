package dev.warptime;

import dev.warptime.internal.listen.Observation;
import dev.warptime.internal.totals.TimerName;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Matches one thread's {@code stop()} calls with their {@code start()}. Only that thread uses it.
 */
final class StartStopPairs {
  private static final int MAX_UNRECORDED = 4096;

  /** A start that opened no call, as when recording was off. Its stop is no misuse. */
  private record UnrecordedStart(
      TimerName name, int insideFrameId, @Nullable Observation observation) {}

  private final TimedThread thread;
  private final List<UnrecordedStart> unrecorded = new ArrayList<>();

  StartStopPairs(TimedThread thread, @Nullable StartStopPairs beforeReset) {
    this.thread = thread;
    if (beforeReset != null) {
      unrecorded.addAll(beforeReset.abandonAll());
    }
  }

  void startUnrecorded(TimerName name) {
    remember(name, thread.innermost().id);
  }

  /** Stops this call if it is plainly the one that a stop means. */
  boolean tryStop(Frame frame) {
    boolean meant =
        frame.started && frame.exitsFast && thread.isInnermost(frame) && unrecorded.isEmpty();
    if (meant) {
      frame.started = false;
      thread.exitFast(frame);
    }
    return meant;
  }

  void stop(TimerName name) {
    Frame outermostScope = null;
    for (Frame frame = thread.innermost(); ; frame = thread.callerOf(frame)) {
      if (!unrecorded.isEmpty() && forget(name, frame.id)) {
        return;
      }
      if (frame.id == FrameStack.ROOT_ID) {
        if (thread.engine.isEnabled()) {
          thread.recording.notes.add(name + " was stopped when it was not running on that thread.");
        }
        return;
      }
      if (frame.started && !frame.abandoned && frame.name().id() == name.id()) {
        stop(frame, outermostScope);
        return;
      }
      outermostScope = frame.started ? outermostScope : frame;
    }
  }

  /** A scope is sure to be closed, so a stop that would cut through one is the one at fault. */
  private void stop(Frame frame, @Nullable Frame scopeInside) {
    if (scopeInside == null) {
      frame.started = false;
      frame.close();
    } else {
      String inside = scopeInside.name().text();
      thread.careful.abandon(frame, "was stopped inside \"" + inside + "\", which began after it");
      scopeInside.leaveFastExit();
    }
  }

  private void remember(TimerName name, int insideFrameId) {
    if (unrecorded.size() < MAX_UNRECORDED) {
      unrecorded.add(new UnrecordedStart(name, insideFrameId, null));
    }
  }

  private boolean forget(TimerName name, int insideFrameId) {
    for (int i = unrecorded.size() - 1; i >= 0; i--) {
      UnrecordedStart start = unrecorded.get(i);
      if (start.name.id() == name.id() && start.insideFrameId == insideFrameId) {
        unrecorded.remove(i);
        if (start.observation != null) {
          start.observation.end(/* failed= */ false);
        }
        return true;
      }
    }
    return false;
  }

  /** Returns the timers that still await a stop, which will now go to another recording. */
  private List<UnrecordedStart> abandonAll() {
    List<UnrecordedStart> starts = new ArrayList<>();
    for (UnrecordedStart start : unrecorded) {
      starts.add(new UnrecordedStart(start.name, FrameStack.ROOT_ID, start.observation));
    }
    Frame frame = thread.innermost();
    for (; frame.id != FrameStack.ROOT_ID; frame = thread.callerOf(frame)) {
      FrameExtras extras = frame.extrasIfAny();
      if (frame.started && !frame.abandoned) {
        starts.add(
            0,
            new UnrecordedStart(
                frame.name(), FrameStack.ROOT_ID, extras == null ? null : extras.observation));
        if (extras != null && extras.queueWork != null) {
          extras.queueWork.release();
        }
        if (extras != null && extras.atExit != null) {
          extras.atExit.values().forEach(Runnable::run);
        }
      }
    }
    return starts;
  }
}
