package dev.warptime.internal.listen;

/**
 * Where one thread stands with the listeners and devices that Warptime calls. For that thread only.
 */
public final class CallbackState {
  /**
   * Whether the thread is in a device's or listener's code. Timers there must not call it again.
   */
  public boolean isInCallback;

  /** How many of its open calls the listeners have heard of. */
  int depth;
}
