package dev.warptime;

import org.jspecify.annotations.Nullable;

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

  /**
   * Also times a result of this call until it completes, if it is a {@code CompletionStage}.
   * Returns it. Generated code does this for each method that returns one.
   */
  default <T extends @Nullable Object> T untilComplete(T stage) {
    return stage;
  }

  @Override
  void close();
}
