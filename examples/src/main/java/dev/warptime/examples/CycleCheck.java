package dev.warptime.examples;

import dev.warptime.NamedTimer;
import dev.warptime.Profiler;
import dev.warptime.Scope;
import dev.warptime.opencl.KernelTimer;
import dev.warptime.profile.Costs;
import dev.warptime.profile.Profile;
import java.util.function.Supplier;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_command_queue;
import org.jocl.cl_kernel;

/** A kernel that counts its cycles in two slots, of which the second does three times the work. */
@SuppressWarnings("WarptimeUnrecordedCall") // Only the cycle counts are checked.
final class CycleCheck {
  static final long WHOLE = 1000;

  private static final String SOURCE =
      """
      kernel void count(global float* x, int turns, WARPTIME_COST cost) {
        WARPTIME_START(cost);
        int slot = get_group_id(0) % 2;
        float v = x[slot];
        for (int i = 0; i < turns * (1 + 2 * slot); i++) v = v * 0.999f + 1.0f;
        x[slot] = v;
        WARPTIME_STOP(cost, slot);
      }
      """;

  private static final int TURNS = 20_000;
  private static final NamedTimer TIMER =
      Profiler.timer("cycles").withDeviceTime(/* span= */ false);

  private final cl_command_queue queue;
  private final cl_kernel kernel;

  CycleCheck(Gpu gpu, cl_command_queue queue) {
    this.queue = queue;
    kernel =
        gpu.kernel(
            gpu.build(KernelTimer.header(gpu.device()) + SOURCE, ""),
            "count",
            gpu.buffer(new float[2]));
  }

  /** Launches groups of one item, so that no warp holds both slots. */
  void launch(int turns) {
    CL.clSetKernelArg(kernel, 1, Sizeof.cl_int, Pointer.to(new int[] {turns}));
    Scope scope = TIMER.open();
    KernelTimer.bind(queue, kernel, 2, 2);
    CL.clEnqueueNDRangeKernel(
        queue, kernel, 1, null, new long[] {2}, new long[] {1}, 0, null, null);
    scope.close();
  }

  AccuracyCheck.Reading shareOfHeavySlot(Supplier<Profile> results) {
    launch(TURNS);
    Costs costs = results.get().costs().get(TIMER.name());
    long[] cycles =
        costs == null || costs.source() != Costs.Source.CYCLES ? new long[2] : costs.toArray(2);
    long sum = cycles[0] + cycles[1];
    return new AccuracyCheck.Reading(sum == 0 ? -1 : WHOLE * cycles[1] / sum, WHOLE * 3 / 4);
  }
}
