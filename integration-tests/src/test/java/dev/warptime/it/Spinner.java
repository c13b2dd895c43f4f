package dev.warptime.it;

import dev.warptime.annotation.KernelTimed;
import dev.warptime.annotation.Timed;
import dev.warptime.examples.Gpu;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_command_queue;
import org.jocl.cl_event;
import org.jocl.cl_kernel;

/** A kernel that keeps the device busy, behind methods that only enqueue it. */
class Spinner {
  private static final String SOURCE =
      """
      kernel void spin(global float* x, int turns) {
        float v = x[0];
        for (int i = 0; i < turns; i++) v = v * 0.999f + 1.0f;
        x[0] = v;
      }
      """;

  private final cl_command_queue queue;
  private final cl_kernel kernel;

  Spinner(Gpu gpu, cl_command_queue queue) {
    this.queue = queue;
    kernel = gpu.kernel(gpu.build(SOURCE, ""), "spin", gpu.buffer(new float[1]));
    // A driver may compile a kernel at its first launch.
    launch(1, null, null);
    CL.clFinish(queue);
  }

  /** Returns about how many turns take the device this long. */
  final int turnsFor(long millis) {
    for (int turns = 1000; ; turns *= 4) {
      long start = System.nanoTime();
      launch(turns, null, null);
      CL.clFinish(queue);
      long nanos = System.nanoTime() - start;
      if (nanos > 30_000_000) {
        return (int) Math.min(Integer.MAX_VALUE, turns * 1e6 * millis / nanos);
      }
    }
  }

  /** Enqueues the kernel, to start once {@code gate} has completed if there is one. */
  final void launch(int turns, cl_event gate, cl_event event) {
    CL.clSetKernelArg(kernel, 1, Sizeof.cl_int, Pointer.to(new int[] {turns}));
    cl_event[] waitList = gate == null ? null : new cl_event[] {gate};
    CL.clEnqueueNDRangeKernel(
        queue, kernel, 1, null, new long[] {1}, null, gate == null ? 0 : 1, waitList, event);
  }

  @Timed("plain")
  void plain(int turns, cl_event event) {
    launch(turns, null, event);
  }

  @Timed(value = "synced", sync = true)
  void synced(int turns, cl_event event) {
    launch(turns, null, event);
  }

  @KernelTimed("spanned")
  void spanned(int turns, cl_event event) {
    launch(turns, null, event);
  }

  @KernelTimed("gated")
  void gated(cl_event gate) {
    launch(1, gate, null);
  }

  @KernelTimed(value = "passed", sync = true)
  void passed(cl_command_queue ownQueue, int turns, cl_event event) {
    launch(turns, null, event);
  }

  @KernelTimed(value = "misnamed", sync = true, device = "gpu1")
  void misnamed() {
    launch(1, null, null);
  }
}
