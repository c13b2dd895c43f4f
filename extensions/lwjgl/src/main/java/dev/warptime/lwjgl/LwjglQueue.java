package dev.warptime.lwjgl;

import static dev.warptime.lwjgl.Errors.check;
import static org.lwjgl.opencl.CL10.CL_QUEUE_DEVICE;
import static org.lwjgl.opencl.CL10.CL_QUEUE_PROPERTIES;
import static org.lwjgl.opencl.CL10.CL_QUEUE_REFERENCE_COUNT;
import static org.lwjgl.opencl.CL10.clFinish;
import static org.lwjgl.opencl.CL10.clGetCommandQueueInfo;
import static org.lwjgl.opencl.CL12.clEnqueueMarkerWithWaitList;
import static org.lwjgl.system.MemoryStack.stackPush;

import dev.warptime.binding.OpenCLQueue;
import dev.warptime.internal.backend.DeviceNames;
import dev.warptime.internal.backend.Scratch;
import dev.warptime.spi.Event;
import java.nio.LongBuffer;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opencl.CL10;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;

/** A command queue, through LWJGL. */
final class LwjglQueue extends OpenCLQueue {

  private final long queue;
  private final Scratch scratch;

  LwjglQueue(long queue) {
    super(checked(queue));
    this.queue = queue;
    scratch = new Scratch(LwjglBinding.INSTANCE, queue);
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
    long device = LwjglBinding.queueHandle(queue, CL_QUEUE_DEVICE);
    return new Processor(device, DeviceNames.of(LwjglBinding.INSTANCE, device));
  }

  @Override
  protected Platform queryPlatform(long device) {
    return new Platform(
        LwjglBinding.INSTANCE.platformText(device, CL10.CL_PLATFORM_NAME),
        LwjglBinding.INSTANCE.platformText(device, CL10.CL_PLATFORM_VERSION),
        LwjglBinding.INSTANCE.isCpu(device));
  }

  @Override
  protected int queryReferences() {
    int[] count = new int[1];
    Unobserved.check(() -> clGetCommandQueueInfo(queue, CL_QUEUE_REFERENCE_COUNT, count, null));
    return count[0];
  }

  @Override
  protected void retainQueue() {
    LwjglBinding.QUEUES.retain(queue);
  }

  @Override
  public void release() {
    scratch.release();
    LwjglBinding.QUEUES.release(queue);
  }

  @Override
  public void await() {
    Unobserved.check(() -> clFinish(queue));
  }

  @Override
  protected Event enqueueMarker() {
    try (MemoryStack stack = stackPush()) {
      PointerBuffer event = stack.mallocPointer(1);
      Unobserved.check(() -> clEnqueueMarkerWithWaitList(queue, null, event));
      return LwjglBinding.INSTANCE.ownEvent(event.get(0));
    }
  }

  @Override
  protected Event enqueueFill(long bytes) {
    return scratch.fill(bytes);
  }
}
