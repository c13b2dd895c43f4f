package dev.warptime.examples;

import dev.warptime.opencl.ProfiledCL;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_command_queue;
import org.jocl.cl_kernel;

/** A kernel named {@code spin}, whose one work-item keeps a device busy for as long as is asked. */
@SuppressWarnings("WarptimeUnrecordedCall") // Callers choose plain or profiled.
public final class SpinKernel {
  private static final String SOURCE =
      """
      kernel void spin(global float* x, int turns) {
        float v = x[0];
        for (int i = 0; i < turns; i++) v = v * 0.999f + 1.0f;
        x[0] = v;
      }
      """;

  private static final long[] ONE_ITEM = {1};
  private static final long CALIBRATION_NANOS = 30_000_000;

  private final cl_command_queue queue;
  private final cl_kernel kernel;

  /** Builds the kernel and runs it once, since a driver may compile it at its first launch. */
  public SpinKernel(Gpu gpu, cl_command_queue queue) {
    this.queue = queue;
    kernel = gpu.kernel(gpu.build(SOURCE, ""), "spin", gpu.buffer(new float[1]));
    run(1);
  }

  /** Returns the kernel. */
  public cl_kernel handle() {
    return kernel;
  }

  /** Sets how long later launches take. */
  public void setTurns(int turns) {
    CL.clSetKernelArg(kernel, 1, Sizeof.cl_int, Pointer.to(new int[] {turns}));
  }

  /** Enqueues the kernel through plain JOCL. */
  public void launch() {
    CL.clEnqueueNDRangeKernel(queue, kernel, 1, null, ONE_ITEM, null, 0, null, null);
  }

  /** Enqueues the kernel through {@link ProfiledCL}. */
  public void launchProfiled() {
    ProfiledCL.clEnqueueNDRangeKernel(queue, kernel, 1, null, ONE_ITEM, null, 0, null, null);
  }

  /** Returns about how many turns take the device this long. */
  public int turnsFor(long millis) {
    for (int turns = 1000; ; turns *= 4) {
      long nanos = run(turns);
      if (nanos > CALIBRATION_NANOS) {
        return (int) Math.min(Integer.MAX_VALUE, turns * 1e6 * millis / nanos);
      }
    }
  }

  private long run(int turns) {
    setTurns(turns);
    long start = System.nanoTime();
    launch();
    CL.clFinish(queue);
    return System.nanoTime() - start;
  }
}
