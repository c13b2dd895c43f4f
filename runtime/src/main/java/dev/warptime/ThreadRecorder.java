package dev.warptime;

import dev.warptime.profile.Costs;
import dev.warptime.spi.Device;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Times one thread's calls. Only that thread may call a method, except {@link #close}.
 *
 * <p>Exclusive time needs no visit to the caller: the thread keeps a running sum of the exclusive
 * time of its completed calls, and whatever that sum gained during a call belongs to its callees.
 */
final class ThreadRecorder extends CallStack {
  private static final int CALLS_TO_BE_LIKELY = 1024;

  final Thread thread;
  final String threadName;
  final Clock clock;
  final StartStopPairs pairs;

  final ThreadContext context;

  private long accountedNanos;

  ThreadRecorder(Thread thread, Recording recording, @Nullable ThreadRecorder beforeReset) {
    super(recording);
    this.thread = thread;
    this.threadName = thread.getName();
    this.clock = recording.clock;
    this.context = beforeReset == null ? new ThreadContext() : beforeReset.context;
    this.pairs = new StartStopPairs(this, beforeReset == null ? null : beforeReset.pairs);
    addRoot();
  }

  @Override
  Call newCall(int id, Tally tally, @Nullable Call outermost) {
    return new Call(this, id, tally, outermost);
  }

  Scope open(NamedTimer timer) {
    Call call = known(timer.id);
    if (call == null || call.open || !timer.simple || Observation.isWanted()) {
      return open(timer, List.of());
    }
    // Seldom, so that threads sharing a timer do not fight over its cache line.
    if ((call.tally.calls + 1) % CALLS_TO_BE_LIKELY == 0 && timer.basic.plain) {
      timer.basic.setLikelyCall(call);
    }
    if (timer.plain) {
      return enterPlain(call);
    }
    return trySkip(call) ? call : open(timer, List.of());
  }

  /** For a timer that only samples: enters a vacant outermost call, if it is one to pass over. */
  boolean trySkip(Call call) {
    CallExtras extras = call.extrasIfAny();
    if (extras == null || !extras.trySkip()) {
      return false;
    }
    call.accountedAtEntry = accountedNanos;
    pushOutermost(call);
    call.untimed = true;
    call.skipped = true;
    return true;
  }

  /** Returns whether this is the calling thread's recorder for a recording. Any thread may ask. */
  boolean isCurrent(Recording recording) {
    return this.recording == recording && thread == Thread.currentThread();
  }

  /**
   * Returns whether one of this recorder's calls is right for its timer now. Any thread may ask.
   */
  boolean canRepeat(Call call, Recording recording) {
    return isCurrent(recording) && isCalledFromHere(call) && !call.open;
  }

  /** The clock is read before the push, so that a stack overflow in it leaves no call open. */
  Call enterPlain(Call call) {
    call.accountedAtEntry = accountedNanos;
    call.startNanos = clock.nanos();
    pushOutermost(call);
    call.plain = true;
    return call;
  }

  Scope open(NamedTimer timer, List<? extends Device> passed) {
    try {
      dropAbandoned();
      Call call = vacant(timer.name);
      if (call == null) {
        return Unrecorded.SCOPE;
      }
      enter(call, timer, passed);
      return call;
    } catch (OutOfMemoryError | StackOverflowError e) {
      // The program may yet have room for its own call.
      return Unrecorded.SCOPE;
    }
  }

  private void enter(Call call, NamedTimer timer, List<? extends Device> passed) {
    boolean timed = timer.sample == 1 || !skips(call, timer.sample);
    if (!timed) {
      call.extras().spanIsEstimated = timer.spans();
    }
    if ((timed ? timer.usesDevices() : timer.isChecked()) && !context.isInCallback) {
      DeviceWork devices =
          DeviceWork.begin(this, call, timed ? timer : timer.checkedOnly(), passed);
      call.extras().devices = devices;
    }
    if (timer.isKernelTimed()) {
      call.extras().isKernelCall = true;
    }
    boolean observed = Observation.isWanted() && !context.isInCallback;
    if (observed) {
      Observation observation = new Observation(this, timer.name);
      call.extras().observation = observation;
    }
    if (timed && call.tally.site.usage != null) {
      call.extras().cpuAtEntry = ThreadUsage.cpuNanos();
      call.extras().allocatedAtEntry = ThreadUsage.allocatedBytes();
    }
    call.accountedAtEntry = accountedNanos;
    call.startNanos = timed ? clock.nanos() : 0;
    push(call);
    call.untimed = !timed;
    call.plain = timer.plain && call == call.outermost && !observed;
  }

  /** A recursive call follows the outermost one, whose estimate covers it. */
  private static boolean skips(Call call, int sample) {
    return call == call.outermost ? call.extras().skips(sample) : call.outermost.untimed;
  }

  void close(Call call) {
    if (call.plain && isInnermost(call) && thread == Thread.currentThread()) {
      exitPlain(call);
    } else if (call.skipped && isInnermost(call) && thread == Thread.currentThread()) {
      exitSkipped(call);
    } else {
      closeWithCare(call);
    }
  }

  void exitPlain(Call call) {
    long nanos = clock.nanos() - call.startNanos;
    popOutermost(call);
    call.tally.addTimedCall(nanos, nanos, account(call, nanos), recording);
  }

  private void exitSkipped(Call call) {
    long nanos = call.extras().lastTimedNanos;
    popOutermost(call);
    call.untimed = false;
    call.tally.addUntimedCall(nanos, account(call, nanos));
  }

  private void addTimedCall(Call call, long nanos) {
    call.tally.addTimedCall(nanos, call.claimInclusive(nanos), account(call, nanos), recording);
  }

  /** Returns the part of a call's time that its callees have not accounted for. */
  private long account(Call call, long nanos) {
    long exclusive = nanos - (accountedNanos - call.accountedAtEntry);
    accountedNanos = call.accountedAtEntry + nanos;
    return exclusive;
  }

  private void closeWithCare(Call call) {
    try {
      if (thread != Thread.currentThread()) {
        abandon(call, "was closed on another thread than the one that opened it");
      } else if (!call.open) {
        recording.notes.add(call.name() + " was closed when it was not open.");
      } else {
        dropCallsInside(call, null);
        if (!call.abandoned) {
          exit(call);
        }
        dropAbandoned();
      }
    } catch (OutOfMemoryError | StackOverflowError e) {
      // The program's own result or exception must get through.
      call.abandoned = call.open;
    }
  }

  private void exit(Call call) {
    CallExtras extras = call.extrasIfAny();
    if (call.name().isRegion()) {
      exitRegion(call);
    } else if (extras == null) {
      addTimedCall(call, clock.nanos() - call.startNanos);
    } else if (call.untimed) {
      exitUntimed(call, extras);
    } else {
      exitTimed(call, extras);
    }
    if (extras != null || call.failed) {
      addOutcome(call, extras);
    }
    DeviceWork devices = extras == null ? null : extras.devices;
    DeviceException failure = devices == null ? null : devices.check();
    boolean returnedNormally = !call.failed;
    leave(call);
    if (failure != null && returnedNormally) {
      throw failure;
    }
  }

  /** A region accounts for no time, so it takes nothing from the timer around it. */
  private void exitRegion(Call call) {
    long nanos = clock.nanos() - call.startNanos;
    call.tally.addTimedCall(nanos, call.claimInclusive(nanos), 0, recording);
  }

  private void exitUntimed(Call call, CallExtras extras) {
    Tally tally = call.tally;
    if (call == call.outermost) {
      long nanos = extras.lastTimedNanos;
      tally.addUntimedCall(call.claimInclusive(nanos), account(call, nanos));
    } else {
      tally.addUntimedCall(0, 0);
    }
  }

  private void exitTimed(Call call, CallExtras extras) {
    DeviceWork devices = extras.devices;
    long weight = call == call.outermost ? call.tally.untimedTail + 1 : 1;
    long end = devices == null ? clock.nanos() : devices.end(extras.slot, weight);
    extras.lastTimedNanos = end - call.startNanos;
    extras.lastBlockedNanos = extras.blockedNanos;
    UsageTotal usage = call.tally.site.usage;
    if (usage != null && call == call.outermost) {
      usage.add(extras, weight);
    }
    call.tally.untimedTail -= weight - 1;
    addTimedCall(call, extras.lastTimedNanos);
    if (extras.slot != CallExtras.NO_SLOT) {
      recording.costs.add(
          call.name(), Costs.Source.HOST, extras.slot, extras.lastTimedNanos * weight, List.of());
    }
  }

  private static void addOutcome(Call call, @Nullable CallExtras extras) {
    long blocked = 0;
    if (extras != null && call == call.outermost) {
      blocked = call.untimed ? extras.lastBlockedNanos : extras.blockedNanos;
    }
    DeviceWork devices = extras == null ? null : extras.devices;
    call.tally.addOutcome(call.failed, devices != null && devices.isUnsynchronised(), blocked);
  }

  /** Takes the innermost call off the stack, recorded or not, and readies it for its next use. */
  private void leave(Call call) {
    pop(call);
    call.started = false;
    call.abandoned = false;
    call.untimed = false;
    boolean failed = call.failed;
    call.failed = false;
    CallExtras extras = call.extrasIfAny();
    if (extras != null) {
      DeviceWork devices = extras.devices;
      long blocked = extras.blockedNanos;
      Map<Object, Runnable> atExit = extras.atExit;
      Observation observation = extras.observation;
      extras.clear();
      if (atExit != null) {
        atExit.values().forEach(Runnable::run);
      }
      addBlocked(blocked);
      if (devices != null) {
        devices.release();
      }
      if (observation != null && thread == Thread.currentThread()) {
        observation.end(failed);
      }
    }
  }

  /** Counts a wait for a device against the innermost call, and in time against its callers. */
  void addBlocked(long nanos) {
    if (nanos > 0 && !isEmpty()) {
      innermost().extras().blockedNanos += nanos;
    }
  }

  /** Returns the innermost open call that is not a region. */
  @Nullable Call innermostTimed() {
    Call call = innermost();
    while (call.id != ROOT_ID && call.name().isRegion()) {
      call = callerOf(call);
    }
    return call.id == ROOT_ID ? null : call;
  }

  private boolean isEmpty() {
    return innermost().id == ROOT_ID;
  }

  /**
   * Runs a task with its timers hanging from a site. They take no time from that site's own calls.
   */
  void runAt(Site site, Runnable task) {
    Call around = innermost();
    int before = moveTo(site);
    try {
      task.run();
    } finally {
      if (around.open || around.id == ROOT_ID) {
        dropCallsInside(around, "its task");
        moveBack(before);
      }
    }
  }

  /** Gives up on an open call that may have others inside it. */
  void abandon(Call call, String misuse) {
    call.abandoned = call.open;
    call.leaveFastExit();
    recording.notes.add(call.name() + " " + misuse + ", so that call is not counted.");
  }

  private void dropCallsInside(Call call, @Nullable String ending) {
    while (!isInnermost(call)) {
      Call inner = innermost();
      if (!inner.abandoned) {
        abandon(
            inner,
            "was still running when "
                + (ending != null ? ending : "\"" + call.name().text() + "\" around it")
                + " ended");
      }
      leave(inner);
    }
  }

  private void dropAbandoned() {
    while (innermost().abandoned) {
      leave(innermost());
    }
  }

  /** Lets go of what a dead thread left open. Any thread may call this, once the owner has died. */
  void dropOpenCalls() {
    while (!isEmpty()) {
      if (!innermost().abandoned) {
        abandon(innermost(), "was still running when its thread ended");
      }
      leave(innermost());
    }
  }
}
