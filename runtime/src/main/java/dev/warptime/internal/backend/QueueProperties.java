package dev.warptime.internal.backend;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Switches profiling on in the list of properties that a queue is created with. */
public final class QueueProperties {
  private static final long CL_QUEUE_PROPERTIES = 0x1093;
  private static final long CL_QUEUE_PROFILING_ENABLE = 1 << 1;
  private static final long CL_QUEUE_ON_DEVICE = 1 << 2;

  private QueueProperties() {}

  /**
   * Both lists are pairs of a name and a value, and then a zero. Returns null for a queue that
   * lives on the device, which is left alone because only kernels enqueue on it.
   */
  public static long @Nullable [] withProfiling(long[] asked) {
    int at = 0;
    while (at < asked.length && asked[at] != 0 && asked[at] != CL_QUEUE_PROPERTIES) {
      at += 2;
    }
    long[] profiled = Arrays.copyOf(asked, asked.length + 4);
    if (profiled[at] == 0) {
      Arrays.fill(profiled, at, profiled.length, 0);
      profiled[at] = CL_QUEUE_PROPERTIES;
    }
    profiled[at + 1] |= CL_QUEUE_PROFILING_ENABLE;
    return (profiled[at + 1] & CL_QUEUE_ON_DEVICE) != 0 ? null : profiled;
  }
}
