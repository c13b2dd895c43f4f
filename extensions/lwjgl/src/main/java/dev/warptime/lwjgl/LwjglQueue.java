package dev.warptime.lwjgl;

import static dev.warptime.lwjgl.Errors.check;
import static org.lwjgl.opencl.CL10.CL_MEM_READ_WRITE;
import static org.lwjgl.opencl.CL10.CL_QUEUE_CONTEXT;
import static org.lwjgl.opencl.CL10.CL_QUEUE_DEVICE;
import static org.lwjgl.opencl.CL10.CL_QUEUE_PROPERTIES;
import static org.lwjgl.opencl.CL10.CL_QUEUE_REFERENCE_COUNT;
import static org.lwjgl.opencl.CL10.clCreateBuffer;
import static org.lwjgl.opencl.CL10.clFinish;
import static org.lwjgl.opencl.CL10.clGetCommandQueueInfo;
import static org.lwjgl.opencl.CL10.clReleaseMemObject;
import static org.lwjgl.opencl.CL12.clEnqueueFillBuffer;
import static org.lwjgl.opencl.CL12.clEnqueueMarkerWithWaitList;
import static org.lwjgl.system.MemoryStack.stackPush;

import dev.warptime.binding.OpenCLQueue;
import dev.warptime.internal.backend.DeviceNames;
import dev.warptime.spi.Event;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;

/** A command queue, through LWJGL. */
final class LwjglQueue extends OpenCLQueue {

  private final long queue;

  LwjglQueue(long queue) {
    super(checked(queue));
    this.queue = queue;
  }

  static long checked(long queue) {
    if (queue == MemoryUtil.NULL) {
      throw new IllegalArgumentException("The queue is NULL");
    }
    return queue;
  }

  @Override
  protected long queryProperties() {
    try (MemoryStack stack = stackPush()) {
      LongBuffer properties = stack.mallocLong(1);
      check(clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, properties, null));
      return properties.get(0);
    }
  }

  @Override
  protected Processor queryProcessor() {
    long device = queryHandle(CL_QUEUE_DEVICE);
    return new Processor(device, DeviceNames.of(LwjglBinding.INSTANCE, device));
  }

  private long queryHandle(int name) {
    try (MemoryStack stack = stackPush()) {
      PointerBuffer handle = stack.mallocPointer(1);
      check(clGetCommandQueueInfo(queue, name, handle, null));
      return handle.get(0);
    }
  }

  @Override
  protected int queryReferences() {
    int[] count = new int[1];
    check(clGetCommandQueueInfo(queue, CL_QUEUE_REFERENCE_COUNT, count, null));
    return count[0];
  }

  @Override
  protected void retainQueue() {
    LwjglBinding.QUEUES.retain(queue);
  }

  @Override
  public void release() {
    LwjglBinding.QUEUES.release(queue);
  }

  @Override
  public void await() {
    check(clFinish(queue));
  }

  @Override
  protected Event enqueueMarker() {
    try (MemoryStack stack = stackPush()) {
      PointerBuffer event = stack.mallocPointer(1);
      check(clEnqueueMarkerWithWaitList(queue, null, event));
      return LwjglBinding.INSTANCE.ownEvent(event.get(0));
    }
  }

  @Override
  protected Event enqueueFill(long bytes) {
    IntBuffer status = BufferUtils.createIntBuffer(1);
    long scratch = clCreateBuffer(queryHandle(CL_QUEUE_CONTEXT), CL_MEM_READ_WRITE, bytes, status);
    check(status.get(0));
    try (MemoryStack stack = stackPush()) {
      PointerBuffer event = stack.mallocPointer(1);
      check(clEnqueueFillBuffer(queue, scratch, stack.calloc(128), 0, bytes, null, event));
      return LwjglBinding.INSTANCE.ownEvent(event.get(0));
    } finally {
      clReleaseMemObject(scratch);
    }
  }
}
