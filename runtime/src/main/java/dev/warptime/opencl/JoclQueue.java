package dev.warptime.opencl;

import static dev.warptime.opencl.Status.check;

import dev.warptime.binding.OpenCLQueue;
import dev.warptime.internal.backend.DeviceNames;
import dev.warptime.spi.Event;
import java.util.Objects;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_device_id;
import org.jocl.cl_event;
import org.jocl.cl_mem;

/** A command queue, through JOCL. */
final class JoclQueue extends OpenCLQueue {
  private final cl_command_queue queue;

  JoclQueue(cl_command_queue queue) {
    super(Jocl.handleOf(Objects.requireNonNull(queue, "The queue is null")));
    this.queue = queue;
  }

  @Override
  protected long queryProperties() {
    return Info.of(queue, CL.CL_QUEUE_PROPERTIES).asLong();
  }

  @Override
  protected Processor queryProcessor() {
    long device = Jocl.handleOf(Info.of(queue, CL.CL_QUEUE_DEVICE).into(new cl_device_id()));
    return new Processor(device, DeviceNames.of(Jocl.BINDING, device));
  }

  @Override
  protected int queryReferences() {
    return Info.of(queue, CL.CL_QUEUE_REFERENCE_COUNT).asInt();
  }

  @Override
  protected void retainQueue() {
    Jocl.QUEUES.retain(Jocl.handleOf(queue));
  }

  @Override
  public void release() {
    Jocl.QUEUES.release(Jocl.handleOf(queue));
  }

  @Override
  public void await() {
    check(CL.clFinish(queue));
  }

  @Override
  protected Event enqueueMarker() {
    cl_event marker = new cl_event();
    check(CL.clEnqueueMarkerWithWaitList(queue, 0, null, marker));
    return JoclEvent.own(marker);
  }

  @Override
  protected Event enqueueFill(long bytes) {
    cl_context context = Info.of(queue, CL.CL_QUEUE_CONTEXT).into(new cl_context());
    int[] status = new int[1];
    cl_mem scratch = CL.clCreateBuffer(context, CL.CL_MEM_READ_WRITE, bytes, null, status);
    check(status[0]);
    try {
      cl_event fill = new cl_event();
      check(
          CL.clEnqueueFillBuffer(
              queue, scratch, Pointer.to(new byte[128]), 128, 0, bytes, 0, null, fill));
      return JoclEvent.own(fill);
    } finally {
      CL.clReleaseMemObject(scratch);
    }
  }
}
