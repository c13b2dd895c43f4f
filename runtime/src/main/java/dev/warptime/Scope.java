package dev.warptime;

/**
 * A timed call, a region or a choice of device, which lasts until it is closed. Close it once, on
 * the thread that opened it, and do not keep it: the object is used again.
 *
 * <pre>{@code
 * try (Scope scope = timer.open()) {
 *   work();
 * }
 * }</pre>
 */
public interface Scope extends AutoCloseable {

  /** Counts this call as one that threw. */
  default void fail() {}

  /** Also charges this call's cost to a slot, as a {@code @CostSlot} parameter does. */
  default void chargeTo(int slot) {}

  @Override
  void close();
}
