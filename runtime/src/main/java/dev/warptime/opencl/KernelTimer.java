package dev.warptime.opencl;

import dev.warptime.Profiler;
import dev.warptime.internal.backend.Internals;
import dev.warptime.internal.device.KernelCall;
import dev.warptime.internal.totals.SlotCosts;
import java.util.Objects;
import java.util.Optional;
import org.jocl.CLException;
import org.jocl.cl_command_queue;
import org.jocl.cl_device_id;
import org.jocl.cl_kernel;

/**
 * Counts cycles inside a kernel, by cost slot.
 *
 * <pre>{@code
 * String source = KernelTimer.header(device) + """
 *     kernel void push(global float* x, global const int* box, WARPTIME_COST cost) {
 *       WARPTIME_START(cost);
 *       ...
 *       WARPTIME_STOP(cost, box[get_global_id(0)]);
 *     }""";
 *
 * // In a @KernelTimed method, before each launch:
 * KernelTimer.bind(queue, kernel, 2, boxes);
 * }</pre>
 */
public final class KernelTimer {

  /** Which work-items are timed. */
  public enum Mode {
    /**
     * A sample of a large launch, which gives an estimate; all of a small launch or a tiny slot.
     */
    SAMPLED,
    /** Every one. The sum is exact, and a short kernel runs many times slower. */
    EVERY_ITEM
  }

  private KernelTimer() {}

  /**
   * Returns the text to put before a program's source, whose line numbers it leaves as they are.
   * While profiling is off, or on a device with no clock, its macros are empty.
   */
  public static String header(cl_device_id device) {
    return KernelHeader.text(
        Profiler.isEnabled() ? KernelHeader.clockOf(device) : Optional.empty());
  }

  /** As {@link #bind(cl_command_queue, cl_kernel, int, int, Mode)}, in the mode {@code SAMPLED}. */
  public static void bind(cl_command_queue queue, cl_kernel kernel, int argIndex, int slots) {
    bind(queue, kernel, argIndex, slots, Mode.SAMPLED);
  }

  /**
   * Sets a kernel's cost argument for its next launch. Inside a {@code @KernelTimed} call the
   * kernel then counts cycles, which are collected later without waiting. Outside one, and once
   * that call has ended, the argument is null and the kernel does no timing.
   *
   * @param slots how many slots the kernel may name. Its slot 0 is the call's {@code @CostSlot}.
   */
  public static void bind(
      cl_command_queue queue, cl_kernel kernel, int argIndex, int slots, Mode mode) {
    Objects.requireNonNull(queue, "The queue is null");
    Objects.requireNonNull(kernel, "The kernel is null");
    KernelCall call = Profiler.isEnabled() ? Internals.ENGINE.kernelCall() : null;
    try {
      CostArgument.clear(kernel, argIndex);
      if (call != null) {
        call.total().expect();
        bindWithin(call, queue, kernel, argIndex, slots, mode);
      }
    } catch (CLException | UnsupportedOperationException e) {
      if (call != null) {
        call.total().note("has no cycles for a launch: " + e.getMessage());
      }
    }
  }

  private static void bindWithin(
      KernelCall call,
      cl_command_queue queue,
      cl_kernel kernel,
      int argIndex,
      int slots,
      Mode mode) {
    if (call.slot() < 0 || slots < 1 || slots > SlotCosts.MAX_SLOTS - call.slot()) {
      throw new UnsupportedOperationException(
          "bind was given slots outside 0 to " + (SlotCosts.MAX_SLOTS - 1));
    }
    CostBuffer buffer = CostBuffer.checkOut(call.total(), queue, call.slot(), slots);
    try {
      buffer.prepare(call.slot(), slots, mode);
      CostArgument argument = CostArgument.set(kernel, argIndex, buffer);
      call.atExit(argument.key(), argument::unset);
    } catch (CLException e) {
      buffer.checkIn(/* launched= */ false);
      throw e;
    }
  }
}
