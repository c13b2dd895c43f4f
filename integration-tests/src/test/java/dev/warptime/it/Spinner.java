package dev.warptime.it;

import dev.warptime.annotation.KernelTimed;
import dev.warptime.annotation.Timed;
import dev.warptime.examples.Gpu;
import dev.warptime.examples.SpinKernel;
import org.jocl.CL;
import org.jocl.cl_command_queue;
import org.jocl.cl_event;

/** Methods that only enqueue a kernel, through plain JOCL, under each kind of annotation. */
@SuppressWarnings("WarptimeUnrecordedCall") // Plain JOCL is used on purpose.
class Spinner {
  final SpinKernel kernel;
  private final cl_command_queue queue;

  Spinner(Gpu gpu, cl_command_queue queue) {
    this.queue = queue;
    kernel = new SpinKernel(gpu, queue);
  }

  final int turnsFor(long millis) {
    return kernel.turnsFor(millis);
  }

  /** Enqueues the kernel, to start once {@code gate} has completed if there is one. */
  final void launch(int turns, cl_event gate, cl_event event) {
    kernel.setTurns(turns);
    cl_event[] waitList = gate == null ? null : new cl_event[] {gate};
    CL.clEnqueueNDRangeKernel(
        queue,
        kernel.handle(),
        1,
        null,
        new long[] {1},
        null,
        gate == null ? 0 : 1,
        waitList,
        event);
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
