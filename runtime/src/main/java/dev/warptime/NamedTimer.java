package dev.warptime;

import static dev.warptime.Recorder.SETTINGS;

import dev.warptime.spi.Device;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An immutable handle on a timer, which any number of threads may share. It can do all that the
 * annotations can. Handles with one name record into one row.
 *
 * <pre>{@code
 * static final NamedTimer SOLVE = Profiler.timer("solve").withSync();
 *
 * try (Scope scope = SOLVE.open()) {
 *   enqueueSolver();
 * }
 * }</pre>
 */
public final class NamedTimer {
  final TimerName name;
  final boolean sync;
  final boolean kernel;
  final boolean span;
  final boolean checked;
  final String device;
  final int sample;

  /** The name's id again, one load nearer the hot path. */
  final int id;

  /** Whether two clock reads are all that a call needs. */
  final boolean plain;

  /**
   * A Call that has often recorded this handle. Most timers are called from one place on one
   * thread, and for them it saves two look-ups: 4% of two clock reads. Racy, so checked before each
   * use.
   */
  @Nullable Call likelyCall;

  NamedTimer(TimerName name) {
    this(
        name,
        !name.isRegion() && SETTINGS.sync().appliesTo(false),
        false,
        false,
        !name.isRegion() && SETTINGS.check(),
        "",
        1);
  }

  private NamedTimer(
      TimerName name,
      boolean sync,
      boolean kernel,
      boolean span,
      boolean checked,
      String device,
      int sample) {
    this.name = name;
    this.id = name.id();
    this.sync = sync;
    this.kernel = kernel;
    this.span = span;
    this.checked = checked;
    this.device = device;
    this.sample = sample;
    this.plain = !usesDevices() && !kernel && sample == 1 && !name.isRegion();
  }

  /** Returns a handle that leaves devices alone, whatever the settings say. */
  NamedTimer hostOnly() {
    return plain ? this : new NamedTimer(name, false, false, false, false, "", 1);
  }

  /** Returns the handle for a call that sampling passes over, and that is checked all the same. */
  NamedTimer checkedOnly() {
    return new NamedTimer(name, false, false, false, checked, device, 1);
  }

  /** Returns the timer's name. */
  public String name() {
    return name.text();
  }

  /** Returns whether calls wait for a device or measure one, so that the choice of it matters. */
  public boolean usesDevices() {
    return sync || span || checked;
  }

  /** Returns a handle that waits for the device before both clock reads. */
  public NamedTimer withSync() {
    return new NamedTimer(
        name, SETTINGS.sync().appliesTo(true), kernel, span, checked, device, sample);
  }

  /**
   * Returns a handle that also records the device time of what a call enqueues, and never waits.
   */
  public NamedTimer withDeviceTime() {
    return withDeviceTime(/* span= */ true);
  }

  /**
   * As {@link #withDeviceTime()}. With no span there are no fences: only commands and cycles count.
   */
  public NamedTimer withDeviceTime(boolean span) {
    return new NamedTimer(name, sync, /* kernel= */ true, span, checked, device, sample);
  }

  /** Returns a handle that means the device attached under this name. */
  public NamedTimer withDevice(String device) {
    Objects.requireNonNull(device, "A device needs a name");
    return new NamedTimer(name, sync, kernel, span, checked, device, sample);
  }

  /** Returns a handle that counts every call, and times about one in {@code sample}. */
  public NamedTimer withSample(int sample) {
    if (sample < 1) {
      throw new IllegalArgumentException("sample must be 1 or more, not " + sample);
    }
    return new NamedTimer(name, sync, kernel, span, checked, device, sample);
  }

  /** Starts a call that ends when the scope is closed. */
  public Scope open() {
    Recording recording = Recorder.active();
    if (recording == null) {
      return Unrecorded.SCOPE;
    }
    Call likely = likelyCall;
    return likely != null && likely.recorder.canRepeat(likely, recording)
        ? likely.recorder.enterPlain(likely)
        : ThreadRecorders.current(recording).open(this);
  }

  /**
   * As {@link #open}, for a call that works on these devices, attached or not. If there are none,
   * the usual choice applies.
   */
  public Scope openOn(List<? extends Device> devices) {
    Recording recording = Recorder.active();
    return recording == null
        ? Unrecorded.SCOPE
        : ThreadRecorders.current(recording).open(this, devices);
  }

  /** Starts a call that ends at this thread's matching {@link #stop}. */
  public void start() {
    if (open() instanceof Call call) {
      call.started = true;
    } else {
      ThreadRecorders.current(Recorder.recording()).pairs.startUnrecorded(name);
    }
  }

  /** Ends the call that this thread last started on this timer. */
  public void stop() {
    Recording recording = Recorder.recording();
    Call likely = likelyCall;
    if (likely == null
        || !likely.recorder.isCurrent(recording)
        || !likely.recorder.pairs.tryStop(likely)) {
      ThreadRecorders.current(recording).pairs.stop(name);
    }
  }

  @Override
  public String toString() {
    return name.text();
  }
}
