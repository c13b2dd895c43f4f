package dev.warptime.internal.device;

import dev.warptime.internal.totals.CycleTotal;

/** An open {@code @KernelTimed} call, as an in-kernel timer sees it. For its own thread only. */
public interface KernelCall {
  /** Returns where its cycles go. Calls of one timer from one place share it. */
  CycleTotal total();

  /** Returns its {@code @CostSlot} value: 0 if it has none, and -1 if it is out of range. */
  int slot();

  /**
   * Runs an action, which must not throw, when the call ends in any way. It replaces any with its
   * key.
   */
  void atExit(Object key, Runnable action);
}
