package dev.warptime;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Matches one thread's {@code stop()} calls with their {@code start()}. Only that thread uses it.
 */
final class StartStopPairs {
  private static final int MAX_UNRECORDED = 4096;

  /** A start that opened no call, as when recording was off. Its stop is no misuse. */
  private record UnrecordedStart(TimerName name, int insideCallId) {}

  private final ThreadRecorder recorder;
  private final List<UnrecordedStart> unrecorded = new ArrayList<>();

  StartStopPairs(ThreadRecorder recorder, @Nullable StartStopPairs beforeReset) {
    this.recorder = recorder;
    if (beforeReset != null) {
      for (TimerName name : beforeReset.abandonAll()) {
        remember(name, CallStack.ROOT_ID);
      }
    }
  }

  void startUnrecorded(TimerName name) {
    remember(name, recorder.innermost().id);
  }

  /** Stops this call if it is plainly the one that a stop means. */
  boolean tryStop(Call call) {
    boolean meant =
        call.started && call.plain && recorder.isInnermost(call) && unrecorded.isEmpty();
    if (meant) {
      call.started = false;
      recorder.exitPlain(call);
    }
    return meant;
  }

  void stop(TimerName name) {
    Call outermostScope = null;
    for (Call call = recorder.innermost(); ; call = recorder.callerOf(call)) {
      if (!unrecorded.isEmpty() && forget(name, call.id)) {
        return;
      }
      if (call.id == CallStack.ROOT_ID) {
        if (Recorder.active() != null) {
          recorder.recording.notes.add(
              name + " was stopped when it was not running on that thread.");
        }
        return;
      }
      if (call.started && !call.abandoned && call.name().id() == name.id()) {
        stop(call, outermostScope);
        return;
      }
      outermostScope = call.started ? outermostScope : call;
    }
  }

  /** A scope is sure to be closed, so a stop that would cut through one is the one at fault. */
  private void stop(Call call, @Nullable Call scopeInside) {
    if (scopeInside == null) {
      call.started = false;
      call.close();
    } else {
      String inside = scopeInside.name().text();
      recorder.careful.abandon(call, "was stopped inside \"" + inside + "\", which began after it");
      scopeInside.leaveFastExit();
    }
  }

  private void remember(TimerName name, int insideCallId) {
    if (unrecorded.size() < MAX_UNRECORDED) {
      unrecorded.add(new UnrecordedStart(name, insideCallId));
    }
  }

  private boolean forget(TimerName name, int insideCallId) {
    for (int i = unrecorded.size() - 1; i >= 0; i--) {
      UnrecordedStart start = unrecorded.get(i);
      if (start.name.id() == name.id() && start.insideCallId == insideCallId) {
        unrecorded.remove(i);
        return true;
      }
    }
    return false;
  }

  /** Returns the timers that still await a stop, which will now go to another recorder. */
  private List<TimerName> abandonAll() {
    List<TimerName> names = new ArrayList<>();
    for (UnrecordedStart start : unrecorded) {
      names.add(start.name);
    }
    Call call = recorder.innermost();
    for (; call.id != CallStack.ROOT_ID; call = recorder.callerOf(call)) {
      CallExtras extras = call.extrasIfAny();
      if (call.started && !call.abandoned) {
        names.add(call.name());
        if (extras != null && extras.devices != null) {
          extras.devices.release();
        }
        if (extras != null && extras.atExit != null) {
          extras.atExit.values().forEach(Runnable::run);
        }
      }
    }
    return names;
  }
}
