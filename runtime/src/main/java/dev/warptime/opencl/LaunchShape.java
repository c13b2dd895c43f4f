package dev.warptime.opencl;

import java.util.Arrays;
import org.jocl.CL;
import org.jocl.cl_command_queue;
import org.jocl.cl_device_id;
import org.jocl.cl_kernel;

/**
 * A work-group size that suits a kernel on a device, and a range rounded up to a multiple of it.
 * The kernel must return early from the work-items past its range.
 *
 * <pre>{@code
 * LaunchShape shape = LaunchShape.of(kernel, queue, width, height);
 * clEnqueueNDRangeKernel(
 *     queue, kernel, shape.dimensions(), null, shape.global(), shape.local(), 0, null, null);
 * }</pre>
 */
public final class LaunchShape {
  /** Enough to hide latency on a GPU, and few enough to leave registers for several groups. */
  private static final long PREFERRED_GROUP_SIZE = 256;

  private static final long MAX_RANGE = 1L << 62;

  private final long[] global;
  private final long[] local;

  private LaunchShape(long[] range, long[] local) {
    this.local = local;
    this.global = new long[range.length];
    Arrays.setAll(global, i -> (range[i] + local[i] - 1) / local[i] * local[i]);
  }

  /** Returns the shape for the device of a queue. */
  public static LaunchShape of(cl_kernel kernel, cl_command_queue queue, long... range) {
    return of(kernel, Info.of(queue, CL.CL_QUEUE_DEVICE).into(new cl_device_id()), range);
  }

  /**
   * Returns the shape for a range of one to three dimensions. It asks the driver, so keep the
   * result.
   *
   * @throws IllegalArgumentException if the range has no work-items, or too few or many dimensions
   */
  public static LaunchShape of(cl_kernel kernel, cl_device_id device, long... range) {
    if (range.length < 1
        || range.length > 3
        || Arrays.stream(range).anyMatch(n -> n < 1 || n > MAX_RANGE)) {
      throw new IllegalArgumentException(
          "A range has one to three sizes from 1 to 2^62, not " + Arrays.toString(range));
    }
    long[] required = groupInfo(kernel, device, CL.CL_KERNEL_COMPILE_WORK_GROUP_SIZE).asLongs(3);
    if (required[0] != 0) {
      if (Arrays.stream(required, range.length, 3).anyMatch(n -> n != 1)) {
        throw new IllegalArgumentException(
            "The kernel requires work-groups of "
                + Arrays.toString(required)
                + ", which have more dimensions than the range");
      }
      return new LaunchShape(range, Arrays.copyOf(required, range.length));
    }
    int dimensions = Info.of(device, CL.CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS).asInt();
    return within(
        range,
        groupInfo(kernel, device, CL.CL_KERNEL_WORK_GROUP_SIZE).asLong(),
        groupInfo(kernel, device, CL.CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE).asLong(),
        Info.of(device, CL.CL_DEVICE_MAX_WORK_ITEM_SIZES).asLongs(dimensions));
  }

  /**
   * Fills a warp along the first dimension, where memory is contiguous, then doubles each in turn.
   */
  static LaunchShape within(long[] range, long maxGroupSize, long warp, long[] maxSizes) {
    long limit = Math.min(maxGroupSize, Math.max(PREFERRED_GROUP_SIZE, warp));
    long[] local = new long[range.length];
    Arrays.fill(local, 1);
    if (warp >= 1 && warp <= Math.min(limit, maxSizes[0]) && range[0] > warp / 2) {
      local[0] = warp;
    }
    for (long size = local[0]; 2 * size <= limit; size *= 2) {
      int shortest = -1;
      for (int i = 0; i < range.length; i++) {
        if (local[i] < range[i]
            && 2 * local[i] <= maxSizes[i]
            && (shortest < 0 || local[i] < local[shortest])) {
          shortest = i;
        }
      }
      if (shortest < 0) {
        break;
      }
      local[shortest] *= 2;
    }
    return new LaunchShape(range, local);
  }

  private static Info groupInfo(cl_kernel kernel, cl_device_id device, int name) {
    return (size, value, needed) ->
        CL.clGetKernelWorkGroupInfo(kernel, device, name, size, value, needed);
  }

  /** Returns the number of dimensions. */
  public int dimensions() {
    return global.length;
  }

  /** Returns the range, rounded up. */
  public long[] global() {
    return global.clone();
  }

  /** Returns the work-group size. */
  public long[] local() {
    return local.clone();
  }

  @Override
  public String toString() {
    return Arrays.toString(global) + " in groups of " + Arrays.toString(local);
  }
}
