package dev.warptime;

import dev.warptime.spi.Listener;
import java.util.ArrayList;
import java.util.List;

/** One call as the listeners hear of it. */
final class Observation {
  private static volatile List<Listener> listeners =
      Recorder.SETTINGS.log() ? List.of(new CallLog()) : List.of();

  private final List<Listener> audience;
  private final ThreadRecorder recorder;
  private final TimerName name;
  private final int depth;

  /** Tells the present listeners that a call is about to be entered. */
  Observation(ThreadRecorder recorder, TimerName name) {
    this.audience = listeners;
    this.recorder = recorder;
    this.name = name;
    this.depth = recorder.context.observedDepth++;
    tell(/* entering= */ true, /* failed= */ false);
  }

  static boolean isWanted() {
    return !listeners.isEmpty();
  }

  static synchronized void add(Listener listener) {
    List<Listener> more = new ArrayList<>(listeners);
    more.add(listener);
    listeners = List.copyOf(more);
    // A likely call takes the fast path, which tells nobody.
    Names.TIMERS.forgetLikelyCalls();
  }

  static synchronized void remove(Listener listener) {
    List<Listener> fewer = new ArrayList<>(listeners);
    fewer.remove(listener);
    listeners = List.copyOf(fewer);
  }

  void end(boolean failed) {
    recorder.context.observedDepth = depth;
    tell(/* entering= */ false, failed);
  }

  private void tell(boolean entering, boolean failed) {
    recorder.context.isInCallback = true;
    try {
      for (Listener listener : audience) {
        try {
          if (entering) {
            listener.entered(name.text(), depth);
          } else {
            listener.exited(name.text(), depth, failed);
          }
        } catch (Throwable e) {
          recorder.recording.notes.add(
              "The listener " + listener.getClass().getName() + " threw: " + Notes.reason(e) + ".");
        }
      }
    } finally {
      recorder.context.isInCallback = false;
    }
  }
}
