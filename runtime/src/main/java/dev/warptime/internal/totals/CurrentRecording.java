package dev.warptime.internal.totals;

import dev.warptime.internal.clock.Clock;
import dev.warptime.internal.settings.Settings;
import org.jspecify.annotations.Nullable;

/** Which {@link Recording} is current, and whether calls go into it. Thread-safe. */
public final class CurrentRecording {
  private final Settings settings;
  private volatile Recording recording;
  private volatile @Nullable Recording enabled;

  public CurrentRecording(Settings settings) {
    this.settings = settings;
    recording = new Recording(settings, Clock.SYSTEM, 0, settings.timeline());
    enabled = settings.enabled() ? recording : null;
  }

  public Recording get() {
    return recording;
  }

  /** Returns the current recording, or null while profiling is off. */
  public @Nullable Recording ifEnabled() {
    return enabled;
  }

  public synchronized void setEnabled(boolean isOn) {
    enabled = isOn ? recording : null;
  }

  public synchronized void replace(Clock clock, int timelineCapacity) {
    if (recording.timeline != null) {
      recording.timeline.discard();
    }
    recording = new Recording(settings, clock, recording.originEpochNanos, timelineCapacity);
    setEnabled(enabled != null);
  }
}
