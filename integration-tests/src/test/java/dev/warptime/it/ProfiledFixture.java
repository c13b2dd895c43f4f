package dev.warptime.it;

import static dev.warptime.opencl.ProfiledCL.*;

import dev.warptime.NamedTimer;
import dev.warptime.Profiler;
import dev.warptime.examples.SpinKernel;
import dev.warptime.profile.Profile;
import org.jocl.CL;
import org.jocl.cl_command_queue;
import org.jocl.cl_event;
import org.jocl.cl_mem;
import org.junit.jupiter.api.BeforeEach;

/** A queue made through ProfiledCL, with a kernel and a buffer to use on it. */
@SuppressWarnings("WarptimeUnrecordedCall") // Plain JOCL is used on purpose.
abstract class ProfiledFixture extends DeviceFixture {
  static final long[] ONE_ITEM = {1};
  static final int BYTES = 4096;

  cl_command_queue queue;
  SpinKernel kernel;
  cl_mem buffer;

  @BeforeEach
  final void makeQueue() {
    queue = profiledQueue(0);
    kernel = new SpinKernel(gpu, queue);
    buffer = gpu.buffer(new float[BYTES / Float.BYTES]);
  }

  @SuppressWarnings("deprecation")
  final cl_command_queue profiledQueue(long properties) {
    cl_command_queue made = clCreateCommandQueue(gpu.context(), gpu.device(), properties, null);
    afterwards(() -> clReleaseCommandQueue(made));
    afterwards(() -> CL.clFinish(made));
    return made;
  }

  final int launch(cl_command_queue on, cl_event gate, cl_event event) {
    cl_event[] waitList = gate == null ? null : new cl_event[] {gate};
    return clEnqueueNDRangeKernel(
        on, kernel.handle(), 1, null, ONE_ITEM, null, gate == null ? 0 : 1, waitList, event);
  }

  static void timed(NamedTimer timer, Runnable body) {
    timer.start();
    body.run();
    timer.stop();
  }

  static Profile flushed() {
    Profiler.flush();
    return Profiler.snapshot();
  }
}
