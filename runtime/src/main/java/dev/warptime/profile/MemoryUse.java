package dev.warptime.profile;

import java.util.List;

/**
 * Device memory, in all and by the timer that was innermost when it was allocated.
 *
 * @param byTimer the largest peak first
 */
public record MemoryUse(Owner total, List<Owner> byTimer) {

  /**
   * One timer's allocations, wherever they were freed.
   *
   * @param peakBytes the most that was live at once, since recording began
   * @param liveBytes what has not been freed
   */
  public record Owner(String name, long allocations, long frees, long peakBytes, long liveBytes) {
    Owner minus(Owner earlier) {
      return new Owner(
          name, allocations - earlier.allocations, frees - earlier.frees, peakBytes, liveBytes);
    }
  }

  /** That of a program that has allocated none. */
  public static final MemoryUse NONE = new MemoryUse(new Owner("Total", 0, 0, 0, 0), List.of());

  /** Copies the list. */
  public MemoryUse {
    byTimer = List.copyOf(byTimer);
  }

  MemoryUse minus(MemoryUse earlier) {
    return new MemoryUse(
        total.minus(earlier.total),
        Changes.of(
            byTimer, earlier.byTimer, Owner::name, Owner::minus, o -> o.allocations + o.frees > 0));
  }
}
