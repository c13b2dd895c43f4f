package dev.warptime.it;

import dev.warptime.lwjgl.LwjglCL;
import dev.warptime.spi.Device;
import org.jocl.cl_command_queue;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opencl.CL10;

class LwjglContractTest extends OpenCLContract {
  @Override
  protected Device deviceFor(cl_command_queue queue) {
    Lwjgl.findLibrary();
    return LwjglCL.device(queue.getNativePointer());
  }

  @Override
  protected void enqueueCommand() {
    long handle = queue.getNativePointer();
    long spin = kernel.handle().getNativePointer();
    PointerBuffer oneItem = BufferUtils.createPointerBuffer(1).put(0, 1);
    LwjglCL.enqueue(
        handle,
        COMMAND,
        event -> CL10.clEnqueueNDRangeKernel(handle, spin, 1, null, oneItem, null, null, event));
  }
}
