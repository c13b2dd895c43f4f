package dev.warptime;

import dev.warptime.internal.device.FailureCheck;
import dev.warptime.internal.totals.SlotCosts;
import dev.warptime.internal.totals.Tally;
import dev.warptime.internal.totals.TimerName;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * Holds the state of one call while it is open. A thread has one for each site it has visited, and
 * one more for each level of recursion there, and uses them over and over. Frames refer to each
 * other by id, because storing a reference costs a garbage collector's barrier.
 */
final class Frame implements Scope, FailureCheck.Suspect {
  final TimedThread thread;
  final Tally tally;
  final int id;

  /** The call that this one re-enters the site of, or itself. */
  final Frame outermost;

  boolean open;

  /** Whether it is open, and a clock read is all that its exit needs. */
  boolean exitsFast;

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

  /** The Frame for the next level of recursion, and the id of the previous level's. */
  @Nullable Frame deeper;

  int shallowerId;

  /** On an outermost call: the id of the innermost open call at this site. */
  int innermostId;

  /** Made on first use, since the calls at most sites only read the clock. */
  private @Nullable FrameExtras extras;

  Frame(TimedThread thread, int id, Tally tally, @Nullable Frame outermost) {
    this.thread = thread;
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

  /** Returns the state that the fast path does without, and takes this call off the fast exit. */
  FrameExtras extras() {
    leaveFastExit();
    if (extras == null) {
      extras = new FrameExtras();
    }
    return extras;
  }

  /** Makes its exit take the careful path. */
  void leaveFastExit() {
    exitsFast = false;
    skipped = false;
  }

  @Nullable FrameExtras extrasIfAny() {
    return extras;
  }

  @Override
  public boolean isOpen() {
    return open;
  }

  @Override
  public void fail() {
    failed = open;
    leaveFastExit();
  }

  @Override
  public void chargeTo(int slot) {
    if (open) {
      boolean valid = thread.recording.costs.accepts(name(), slot);
      extras().slot = valid ? slot : SlotCosts.NO_SLOT;
      extras().hasBadSlot = !valid;
    }
  }

  @Override
  public <T extends @Nullable Object> T untilComplete(T result) {
    if (open && result instanceof CompletionStage<?> stage) {
      long start = untimed ? thread.clock.nanos() - extras().lastTimedNanos : startNanos;
      thread.recording.completions.follow(name(), start, untimed, stage);
    }
    return result;
  }

  @Override
  public void close() {
    thread.close(this);
  }
}
