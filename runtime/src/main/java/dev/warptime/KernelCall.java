package dev.warptime;

import java.util.HashMap;

/**
 * An open {@code @KernelTimed} call, as a back end's in-kernel timer sees it. For its own thread
 * only.
 */
public final class KernelCall {
  /** One more than the highest cost slot. */
  public static final int MAX_SLOTS = SlotCosts.MAX_SLOTS;

  private final CycleTotal total;
  private final CallExtras extras;

  KernelCall(CycleTotal total, CallExtras extras) {
    this.total = total;
    this.extras = extras;
  }

  /** Returns where its cycles go. Calls of one timer from one place share it. */
  public CycleTotal total() {
    return total;
  }

  /** Returns its {@code @CostSlot} value: 0 if it has none, and -1 if it is out of range. */
  public int slot() {
    return extras.hasBadSlot ? -1 : Math.max(0, extras.slot);
  }

  /**
   * Runs an action, which must not throw, when the call ends in any way. It replaces any with its
   * key.
   */
  public void atExit(Object key, Runnable action) {
    if (extras.atExit == null) {
      extras.atExit = new HashMap<>();
    }
    extras.atExit.put(key, action);
  }
}
