package dev.warptime.profile;

import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What one timer's calls cost in each slot: the box, tile or partition named by a {@code @CostSlot}
 * parameter.
 *
 * <pre>{@code
 * Profiler.flush();
 * Costs costs = Profiler.snapshot().costs("com.acme.Solver.push");
 * long nanosInFirstBox = costs.nanos(0);
 * }</pre>
 */
public final class Costs {

  /**
   * What the costs measure. One timer's costs have one source: for {@code @Timed} host time, and
   * for {@code @KernelTimed} the first of these that it has.
   */
  public enum Source {
    /** {@link Metric#CYCLES}. */
    CYCLES,
    /** {@link Metric#DEVICE_BUSY}. */
    DEVICE_BUSY,
    /** {@link Metric#DEVICE_SPAN}. */
    DEVICE_SPAN,
    /** {@link Metric#INCLUSIVE} host time. */
    HOST;

    /** Returns the source in words, such as {@code device busy}. */
    public String description() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
  }

  private final Source source;
  private final long[] bySlot;
  private final long[] warmUp;

  /** Makes costs from one figure for each slot. */
  public Costs(Source source, long[] bySlot) {
    this(source, bySlot, new long[0]);
  }

  /** Makes costs from which the extra time of some slots' first calls has been taken out. */
  public Costs(Source source, long[] bySlot, long[] warmUpBySlot) {
    this.source = source;
    this.bySlot = bySlot.clone();
    int length = Math.min(warmUpBySlot.length, bySlot.length);
    while (length > 0 && warmUpBySlot[length - 1] == 0) {
      length--;
    }
    this.warmUp = Arrays.copyOf(warmUpBySlot, length);
  }

  /** Returns what the costs measure. */
  public Source source() {
    return source;
  }

  /** Returns one more than the highest slot that was charged. */
  public int size() {
    return bySlot.length;
  }

  /** Returns the time charged to a slot, or 0 if the source is {@link Source#CYCLES}. */
  public long nanos(int slot) {
    long cost = bySlot[Objects.checkIndex(slot, size())];
    return source == Source.CYCLES ? 0 : cost;
  }

  /** Returns the cycles charged to a slot, or 0 if the source is a time. */
  public long cycles(int slot) {
    long cost = bySlot[Objects.checkIndex(slot, size())];
    return source == Source.CYCLES ? cost : 0;
  }

  /** Returns the first slot with the highest cost. */
  public int costliestSlot() {
    return IntStream.range(0, size()).reduce((a, b) -> bySlot[b] > bySlot[a] ? b : a).orElse(0);
  }

  /** Returns the cost of every slot, in the unit of its source. */
  public long[] toArray() {
    return bySlot.clone();
  }

  /**
   * Returns the costs of exactly this many slots. One that was never charged costs 0.
   *
   * @throws IllegalArgumentException if a higher slot has a cost, which would be lost
   */
  public long[] toArray(int slots) {
    if (slots < 0 || Arrays.stream(bySlot).skip(slots).anyMatch(cost -> cost != 0)) {
      throw new IllegalArgumentException(
          "The costs of " + size() + " slots do not fit in " + slots);
    }
    return Arrays.copyOf(bySlot, slots);
  }

  /**
   * Returns how much longer a slot's first call took than its later ones, if that was so much that
   * it is left out of the cost. A driver compiles a kernel at its first launch.
   */
  public long warmUpNanos(int slot) {
    return Objects.checkIndex(slot, size()) < warmUp.length ? warmUp[slot] : 0;
  }

  Costs minus(Costs earlier) {
    long[] change = toArray();
    long[] leftOut = Arrays.copyOf(warmUp, size());
    for (int slot = 0;
        source == earlier.source && slot < Math.min(size(), earlier.size());
        slot++) {
      if (earlier.bySlot[slot] > 0) {
        // The first call came before the stretch, whether or not it was known to be slow by then.
        long gained =
            change[slot] + leftOut[slot] - earlier.bySlot[slot] - earlier.warmUpNanos(slot);
        change[slot] = Math.max(0, gained);
        leftOut[slot] = 0;
      }
    }
    return new Costs(source, change, leftOut);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Costs that
        && source == that.source
        && Arrays.equals(bySlot, that.bySlot)
        && Arrays.equals(warmUp, that.warmUp);
  }

  @Override
  public int hashCode() {
    return 31 * source.hashCode() + Arrays.hashCode(bySlot);
  }

  @Override
  public String toString() {
    return source + Arrays.toString(bySlot);
  }
}
