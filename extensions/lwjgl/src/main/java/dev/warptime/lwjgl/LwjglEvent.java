package dev.warptime.lwjgl;

import static dev.warptime.lwjgl.Errors.check;
import static org.lwjgl.opencl.CL10.CL_EVENT_COMMAND_EXECUTION_STATUS;
import static org.lwjgl.opencl.CL10.CL_SUCCESS;
import static org.lwjgl.opencl.CL10.clGetEventInfo;
import static org.lwjgl.opencl.CL10.clGetEventProfilingInfo;
import static org.lwjgl.opencl.CL10.clReleaseEvent;
import static org.lwjgl.opencl.CL10.clWaitForEvents;
import static org.lwjgl.system.MemoryStack.stackPush;

import dev.warptime.binding.OpenCLEvent;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import org.lwjgl.system.MemoryStack;

/** An OpenCL event of which Warptime holds one reference. */
final class LwjglEvent extends OpenCLEvent {
  private final long event;
  private final boolean shared;

  LwjglEvent(long event, boolean shared) {
    this.shared = shared;
    this.event = event;
  }

  @Override
  protected int queryStatus() {
    try (MemoryStack stack = stackPush()) {
      IntBuffer status = stack.mallocInt(1);
      check(clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, status, null));
      return status.get(0);
    }
  }

  @Override
  protected long queryProfiling(int name) {
    try (MemoryStack stack = stackPush()) {
      LongBuffer nanos = stack.mallocLong(1);
      int code = clGetEventProfilingInfo(event, name, nanos, null);
      return code == CL_SUCCESS ? nanos.get(0) : code;
    }
  }

  @Override
  protected RuntimeException failure(int code) {
    return Errors.failure(code);
  }

  @Override
  public void await() {
    Unobserved.check(() -> clWaitForEvents(event));
  }

  @Override
  public void release() {
    if (shared) {
      LwjglBinding.EVENTS.release(event);
    } else {
      Unobserved.check(() -> clReleaseEvent(event));
    }
  }
}
