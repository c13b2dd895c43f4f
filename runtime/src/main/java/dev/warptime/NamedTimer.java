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
  // What a handle can ask for beyond two clock reads.
  private static final int SYNC = 1;
  private static final int KERNEL = 1 << 1;
  private static final int SPAN = 1 << 2;
  private static final int CHECKED = 1 << 3;

  /** Loaded now, because it is the way out when the heap is too full to load anything. */
  private static final Scope UNRECORDED = Unrecorded.SCOPE;

  final TimerName name;
  final String device;
  final int sample;
  private final int features;

  /** The handle that {@link Names} has for this name. */
  final NamedTimer basic;

  /** The name's id again, one load nearer the hot path. */
  final int id;

  /** Whether its calls need nothing but clock reads, or a count where sampling passes over them. */
  final boolean simple;

  /** Whether it is simple and times every call. */
  final boolean plain;

  /**
   * On a basic handle: a Call that has often recorded this name. Most timers are called from one
   * place on one thread, and for them it saves two look-ups: 4% of two clock reads. Racy, so
   * checked before each use.
   */
  @Nullable Call likelyCall;

  /** Its thread, so that others need not touch the cache lines that this one keeps writing. */
  private @Nullable Thread likelyThread;

  NamedTimer(TimerName name) {
    this(name, null, name.isRegion() ? 0 : syncIf(false) | (SETTINGS.check() ? CHECKED : 0), "", 1);
  }

  private NamedTimer(
      TimerName name, @Nullable NamedTimer basic, int features, String device, int sample) {
    this.name = name;
    this.basic = basic == null ? this : basic;
    this.id = name.id();
    this.features = features;
    this.device = device;
    this.sample = sample;
    this.simple = features == 0 && !name.isRegion() && SETTINGS.measure().isEmpty();
    this.plain = simple && sample == 1;
  }

  private static int syncIf(boolean asked) {
    return SETTINGS.sync().appliesTo(asked) ? SYNC : 0;
  }

  private NamedTimer with(int features, String device, int sample) {
    return new NamedTimer(name, basic, features, device, sample);
  }

  void setLikelyCall(@Nullable Call call) {
    likelyCall = call;
    likelyThread = call == null ? null : call.recorder.thread;
  }

  boolean syncs() {
    return (features & SYNC) != 0;
  }

  boolean isKernelTimed() {
    return (features & KERNEL) != 0;
  }

  boolean spans() {
    return (features & SPAN) != 0;
  }

  boolean isChecked() {
    return (features & CHECKED) != 0;
  }

  /** Returns a handle that leaves devices alone, whatever the settings say. */
  NamedTimer hostOnly() {
    return features == 0 ? this : with(0, "", 1);
  }

  /** Returns the handle for a call that sampling passes over, and that is checked all the same. */
  NamedTimer checkedOnly() {
    return with(features & CHECKED, device, 1);
  }

  /** Returns the timer's name. */
  public String name() {
    return name.text();
  }

  /** Returns whether calls wait for a device or measure one, so that the choice of it matters. */
  public boolean usesDevices() {
    return (features & (SYNC | SPAN | CHECKED)) != 0;
  }

  /** Returns a handle that waits for the device before both clock reads. */
  public NamedTimer withSync() {
    return with(features | syncIf(true), device, sample);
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
    return with((features & ~SPAN) | KERNEL | (span ? SPAN : 0), device, sample);
  }

  /** Returns a handle that means the device attached under this name. */
  public NamedTimer withDevice(String device) {
    Objects.requireNonNull(device, "A device needs a name");
    return with(features, device, sample);
  }

  /** Returns a handle that counts every call, and times about one in {@code sample}. */
  public NamedTimer withSample(int sample) {
    if (sample < 1) {
      throw new IllegalArgumentException("sample must be 1 or more, not " + sample);
    }
    return with(features, device, sample);
  }

  /** Starts a call that ends when the scope is closed. */
  public Scope open() {
    Recording recording = Recorder.active();
    if (recording == null) {
      return UNRECORDED;
    }
    // Only a handle that is basic and plain has a likely call of its own.
    Call likely = repeatableCall(recording);
    if (likely != null) {
      return likely.recorder.enterPlain(likely);
    }
    likely = simple && !plain ? basic.repeatableCall(recording) : null;
    return likely != null && likely.recorder.trySkip(likely) ? likely : openByLookUp(recording);
  }

  private @Nullable Call repeatableCall(Recording recording) {
    Call likely = likelyThread == Thread.currentThread() ? likelyCall : null;
    return likely != null && likely.recorder.canRepeat(likely, recording) ? likely : null;
  }

  private Scope openByLookUp(Recording recording) {
    try {
      return name.isKept() ? ThreadRecorders.current(recording).open(this) : UNRECORDED;
    } catch (OutOfMemoryError e) {
      // There was no room for this thread's recorder. The program may yet have room for its call.
      return UNRECORDED;
    }
  }

  /**
   * As {@link #open}, for a call that works on these devices, attached or not. If there are none,
   * the usual choice applies.
   */
  public Scope openOn(List<? extends Device> devices) {
    Recording recording = Recorder.active();
    return recording == null || !name.isKept()
        ? UNRECORDED
        : ThreadRecorders.current(recording).careful.open(this, devices);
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
    Call likely = likelyThread == Thread.currentThread() ? likelyCall : null;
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
