package dev.warptime;

import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** What a {@link Call} needs beyond two clock reads: devices, a cost slot, sampling. */
final class CallExtras {
  static final int NO_SLOT = -1;

  @Nullable DeviceWork devices;
  int slot = NO_SLOT;

  /** Time spent waiting for a device so far, in this call or its callees. */
  long blockedNanos;

  /** Whether sampling passed over this call. */
  boolean untimed;

  /** Whether it is untimed and its timer records spans, so that an estimate covers its callees. */
  boolean spanIsEstimated;

  /** Whether kernels may count cycles for it, and what to undo for them when it ends. */
  boolean isKernelCall;

  @Nullable Map<Object, Runnable> atExit;

  // These outlive the call. An untimed call is taken to last as long as the last timed one.
  long lastTimedNanos;
  long lastBlockedNanos;
  private long callsToSkip;
  private long callsSeen;

  /** Decides whether sampling passes over the next call. */
  boolean skips(int sample) {
    callsSeen++;
    if (callsToSkip > 0) {
      callsToSkip--;
      return true;
    }
    // Gaps start short, because early calls are cold and must not stand for many others.
    // They are random, because a fixed period could fall in step with the program's own.
    long meanGap = Math.min(sample, (callsSeen + 1) / 2);
    callsToSkip = ThreadLocalRandom.current().nextLong(2 * meanGap - 1);
    return false;
  }

  /** Makes ready for the next call. */
  void clear() {
    devices = null;
    isKernelCall = false;
    atExit = null;
    slot = NO_SLOT;
    blockedNanos = 0;
    untimed = false;
    spanIsEstimated = false;
  }
}
