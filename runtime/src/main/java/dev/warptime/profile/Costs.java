package dev.warptime.profile;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What one timer's calls cost in each slot: the box, tile or partition named by a {@code @CostSlot}
 * parameter.
 *
 * <pre>{@code
 * Costs costs = Profiler.snapshot().costs("com.acme.Solver.push");
 * long nanosInFirstBox = costs.nanos(0);
 * }</pre>
 */
public final class Costs {

  /** What the costs measure. One timer's costs have one source: the first of these that it has. */
  public enum Source {
    /** {@link Metric#DEVICE_BUSY}. */
    DEVICE_BUSY,
    /** {@link Metric#DEVICE_SPAN}. */
    DEVICE_SPAN,
    /** {@link Metric#INCLUSIVE} host time. */
    HOST
  }

  private final Source source;
  private final long[] nanos;

  /** Makes costs from one figure for each slot. */
  public Costs(Source source, long[] nanos) {
    this.source = source;
    this.nanos = nanos.clone();
  }

  /** Returns what the costs measure. */
  public Source source() {
    return source;
  }

  /** Returns one more than the highest slot that was charged. */
  public int size() {
    return nanos.length;
  }

  /** Returns the time charged to a slot. */
  public long nanos(int slot) {
    return nanos[Objects.checkIndex(slot, size())];
  }

  /** Returns the cost of every slot. */
  public long[] toArray() {
    return nanos.clone();
  }

  Costs minus(Costs earlier) {
    long[] change = toArray();
    if (source == earlier.source) {
      for (int slot = 0; slot < Math.min(size(), earlier.size()); slot++) {
        change[slot] -= earlier.nanos[slot];
      }
    }
    return new Costs(source, change);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Costs that && source == that.source && Arrays.equals(nanos, that.nanos);
  }

  @Override
  public int hashCode() {
    return 31 * source.hashCode() + Arrays.hashCode(nanos);
  }

  @Override
  public String toString() {
    return source + Arrays.toString(nanos);
  }
}
