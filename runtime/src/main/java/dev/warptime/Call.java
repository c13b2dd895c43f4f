package dev.warptime;

import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * The state of one open call. A thread has one for each site it has visited, and one more for each
 * level of recursion there, and uses them over and over. Calls refer to each other by id, because
 * storing a reference costs a garbage collector's barrier.
 */
final class Call implements Scope {
  final ThreadRecorder recorder;
  final Tally tally;
  final int id;

  /** The call that this one re-enters the site of, or itself. */
  final Call outermost;

  boolean open;

  /** Whether it is open, and a clock read is all that its exit needs. */
  boolean plain;

  /** Whether it is open, sampling passed over it, and a count is all that its exit needs. */
  boolean skipped;

  /** Whether {@code start()} opened it, so that nothing guarantees its end. */
  boolean started;

  /** Whether misuse has made its time unknowable. It is dropped when it is next innermost. */
  boolean abandoned;

  /** Whether sampling passed over it. */
  boolean untimed;

  boolean failed;
  int callerId;
  int callerPlace;
  long startNanos;

  /** The thread's accounted time as it stood at entry. */
  long accountedAtEntry;

  /** How much of this call is in the tally's inclusive time already, through recursive calls. */
  long claimedNanos;

  /** The Call for the next level of recursion, and the id of the previous level's. */
  @Nullable Call deeper;

  int shallowerId;

  /** On an outermost call: the id of the innermost open call at this site. */
  int innermostId;

  /** Made on first use, since most sites only ever see plain calls. */
  private @Nullable CallExtras extras;

  Call(ThreadRecorder recorder, int id, Tally tally, @Nullable Call outermost) {
    this.recorder = recorder;
    this.id = id;
    this.tally = tally;
    this.outermost = outermost == null ? this : outermost;
    this.innermostId = id;
  }

  TimerName name() {
    return tally.site.name;
  }

  /** Returns what this call adds to inclusive time: the part that no recursive call has claimed. */
  long claimInclusive(long nanos) {
    long unclaimed = Math.max(0, nanos - claimedNanos);
    claimedNanos += unclaimed;
    return unclaimed;
  }

  /** Returns the state that plain calls lack, and takes this call off the fast exit. */
  CallExtras extras() {
    leaveFastExit();
    if (extras == null) {
      extras = new CallExtras();
    }
    return extras;
  }

  /** Makes its exit take the careful path. */
  void leaveFastExit() {
    plain = false;
    skipped = false;
  }

  @Nullable CallExtras extrasIfAny() {
    return extras;
  }

  @Override
  public void fail() {
    failed = open;
    leaveFastExit();
  }

  @Override
  public void chargeTo(int slot) {
    if (open) {
      boolean valid = recorder.recording.costs.accepts(name(), slot);
      extras().slot = valid ? slot : CallExtras.NO_SLOT;
      extras().hasBadSlot = !valid;
    }
  }

  @Override
  public <T extends @Nullable Object> T untilComplete(T result) {
    if (open && result instanceof CompletionStage<?> stage) {
      long start = untimed ? recorder.clock.nanos() - extras().lastTimedNanos : startNanos;
      recorder.recording.completions.follow(name(), start, untimed, stage);
    }
    return result;
  }

  @Override
  public void close() {
    recorder.close(this);
  }
}
