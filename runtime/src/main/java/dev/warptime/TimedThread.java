package dev.warptime;

import dev.warptime.internal.clock.Clock;
import dev.warptime.internal.timeline.CallRing;
import dev.warptime.internal.totals.Recording;
import dev.warptime.internal.totals.Tally;
import dev.warptime.internal.totals.ThreadTallies;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Times one thread's calls, and passes all but the simplest to its {@link CarefulPath}. Only that
 * thread may call a method, except {@link #close}.
 *
 * <p>Exclusive time needs no visit to the caller: the thread keeps a running sum of the exclusive
 * time of its completed calls, and whatever that sum gained during a call belongs to its callees.
 */
final class TimedThread extends FrameStack {
  private static final int CALLS_TO_BE_CACHED = 1024;

  final Engine engine;
  final Thread javaThread;
  final String threadName;
  final Clock clock;
  final StartStopPairs pairs;
  final CarefulPath careful;
  final ThreadContext context;

  /** Null unless a timeline is being recorded. */
  final CallRing.@Nullable Writer timeline;

  private long accountedNanos;

  /** Only the thread itself may make one. */
  TimedThread(Engine engine, Recording recording, @Nullable TimedThread beforeReset) {
    super(recording);
    this.engine = engine;
    this.javaThread = Thread.currentThread();
    this.threadName = javaThread.getName();
    this.clock = recording.clock;
    this.context = beforeReset == null ? new ThreadContext(engine.settings) : beforeReset.context;
    this.pairs = new StartStopPairs(this, beforeReset == null ? null : beforeReset.pairs);
    this.careful = new CarefulPath(this);
    this.timeline =
        recording.timeline == null ? null : recording.timeline.calls.new Writer(javaThread);
    addRoot();
  }

  @Override
  Frame newFrame(int id, Tally tally, @Nullable Frame outermost) {
    return new Frame(this, id, tally, outermost);
  }

  Scope open(NamedTimer timer) {
    Frame frame = known(timer.id);
    if (frame == null || frame.open || !timer.needsOnlyClock || engine.listeners.areAny()) {
      return careful.open(timer, List.of());
    }
    // Seldom, so that threads sharing a timer do not fight over its cache line.
    if ((frame.tally.calls + 1) % CALLS_TO_BE_CACHED == 0 && timer.registered.entersFast) {
      timer.registered.cache(frame);
      if (engine.listeners.areAny()) {
        // A listener came meanwhile, and must not miss this timer.
        timer.registered.cache(null);
      }
    }
    if (timer.entersFast) {
      return enterFast(frame);
    }
    return trySkip(frame) ? frame : careful.open(timer, List.of());
  }

  /** For a timer that only samples: enters a vacant outermost call, if it is one to pass over. */
  boolean trySkip(Frame frame) {
    FrameExtras extras = frame.extrasIfAny();
    if (extras == null || !extras.trySkip()) {
      return false;
    }
    frame.accountedAtEntry = accountedNanos;
    pushOutermost(frame);
    frame.untimed = true;
    frame.skipped = true;
    return true;
  }

  /** Returns whether this is the calling thread's, in this recording. Any thread may ask. */
  boolean isCurrent(Recording recording) {
    return this.recording == recording && javaThread == Thread.currentThread();
  }

  /** Returns whether one of this thread's frames is right for its timer now. Any thread may ask. */
  boolean canReuse(Frame frame, Recording recording) {
    return isCurrent(recording) && isCalledFromHere(frame) && !frame.open;
  }

  /** The clock is read before the push, so that a stack overflow in it leaves no call open. */
  Frame enterFast(Frame frame) {
    frame.accountedAtEntry = accountedNanos;
    frame.startNanos = clock.nanos();
    pushOutermost(frame);
    frame.exitsFast = true;
    return frame;
  }

  void close(Frame frame) {
    if (frame.exitsFast && isInnermost(frame) && javaThread == Thread.currentThread()) {
      exitFast(frame);
    } else if (frame.skipped && isInnermost(frame) && javaThread == Thread.currentThread()) {
      exitSkipped(frame);
    } else {
      careful.close(frame);
    }
  }

  void exitFast(Frame frame) {
    long nanos = clock.nanos() - frame.startNanos;
    popOutermost(frame);
    addTimedCall(frame, nanos, nanos, account(frame, nanos));
  }

  void addTimedCall(Frame frame, long nanos, long inclusiveNanos, long exclusiveNanos) {
    frame.tally.addTimedCall(nanos, inclusiveNanos, exclusiveNanos, recording.histograms);
    if (timeline != null) {
      timeline.add(frame.tally.site.index, frame.startNanos, frame.startNanos + nanos);
    }
  }

  private void exitSkipped(Frame frame) {
    long nanos = frame.extras().lastTimedNanos;
    popOutermost(frame);
    frame.untimed = false;
    frame.tally.addUntimedCall(nanos, account(frame, nanos));
  }

  long accountedNanos() {
    return accountedNanos;
  }

  /** Returns the part of a call's time that its callees have not accounted for. */
  long account(Frame frame, long nanos) {
    long exclusive = nanos - (accountedNanos - frame.accountedAtEntry);
    accountedNanos = frame.accountedAtEntry + nanos;
    return exclusive;
  }

  /** Counts a wait for a device against the innermost call, and in time against its callers. */
  void addBlocked(long nanos) {
    if (nanos > 0 && !isEmpty()) {
      innermost().extras().blockedNanos += nanos;
    }
  }

  /** Returns the innermost open call that is not a region. */
  @Nullable Frame innermostTimed() {
    Frame frame = innermost();
    while (frame.id != ROOT_ID && frame.name().isRegion()) {
      frame = callerOf(frame);
    }
    return frame.id == ROOT_ID ? null : frame;
  }

  /** Any thread may call this. */
  ThreadTallies tallies() {
    return new ThreadTallies(
        threadName, outermostFrames().stream().map(frame -> frame.tally).toList());
  }

  boolean isEmpty() {
    return innermost().id == ROOT_ID;
  }
}
