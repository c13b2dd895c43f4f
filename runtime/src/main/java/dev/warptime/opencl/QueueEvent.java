package dev.warptime.opencl;

import static dev.warptime.opencl.Status.check;

import dev.warptime.spi.Event;
import org.jocl.CL;
import org.jocl.CLException;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_event;

/** An OpenCL event of which Warptime holds one reference. */
final class QueueEvent implements Event {
  private final cl_event event;

  QueueEvent(cl_event event) {
    this.event = event;
  }

  @Override
  public boolean hasEnded() {
    int[] status = new int[1];
    check(
        CL.clGetEventInfo(
            event, CL.CL_EVENT_COMMAND_EXECUTION_STATUS, Sizeof.cl_int, Pointer.to(status), null));
    if (status[0] < 0) {
      throw new CLException(
          "a command failed with " + CL.stringFor_errorCode(status[0]), status[0]);
    }
    return status[0] == CL.CL_COMPLETE;
  }

  @Override
  public long endNanos() {
    long[] nanos = new long[1];
    check(
        CL.clGetEventProfilingInfo(
            event, CL.CL_PROFILING_COMMAND_END, Sizeof.cl_ulong, Pointer.to(nanos), null));
    return nanos[0];
  }

  @Override
  public void release() {
    check(CL.clReleaseEvent(event));
  }
}
