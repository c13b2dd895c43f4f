package dev.warptime;

import dev.warptime.internal.listen.Observation;
import dev.warptime.internal.totals.SlotCosts;
import dev.warptime.internal.totals.UsageTotal;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** What a {@link Frame} needs beyond two clock reads: devices, a cost slot, sampling. */
final class FrameExtras {

  @Nullable QueueWork queueWork;
  int slot = SlotCosts.NO_SLOT;
  boolean hasBadSlot;

  /** Time spent waiting for a device so far, in this call or its callees. */
  long blockedNanos;

  /** Whether it is untimed and its timer records spans, so that an estimate covers its callees. */
  boolean spanIsEstimated;

  /** Whether kernels may count cycles for it, and what to undo for them when it ends. */
  boolean isKernelCall;

  @Nullable Map<Object, Runnable> atExit;

  @Nullable Observation observation;

  /** The thread's usage at entry, under the setting {@code measure}. */
  UsageTotal.@Nullable Entry usageAtEntry;

  // These outlive the call. An untimed call is taken to last as long as the last timed one.
  long lastTimedNanos;
  long lastBlockedNanos;
  private long callsToSkip;
  private long callsSeen;

  /** Passes over the next call, if that has been decided already. */
  boolean trySkip() {
    if (callsToSkip == 0) {
      return false;
    }
    callsToSkip--;
    return true;
  }

  /** Decides whether sampling passes over the next call. */
  boolean skips(int sample) {
    if (trySkip()) {
      return true;
    }
    callsSeen++;
    // Gaps start short, because early calls are cold and must not stand for many others.
    // They are random, because a fixed period could fall in step with the program's own.
    long meanGap = Math.min(sample, (callsSeen + 1) / 2);
    callsToSkip = ThreadLocalRandom.current().nextLong(2 * meanGap - 1);
    callsSeen += callsToSkip;
    return false;
  }

  /** Makes ready for the next call. */
  void clear() {
    queueWork = null;
    isKernelCall = false;
    atExit = null;
    slot = SlotCosts.NO_SLOT;
    hasBadSlot = false;
    blockedNanos = 0;
    observation = null;
    spanIsEstimated = false;
  }
}
