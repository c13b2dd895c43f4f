package dev.warptime.opencl;

import static dev.warptime.opencl.Status.check;

import dev.warptime.spi.Device;
import dev.warptime.spi.Event;
import java.util.Objects;
import org.jocl.CL;
import org.jocl.CLException;
import org.jocl.Pointer;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_device_id;
import org.jocl.cl_event;
import org.jocl.cl_mem;
import org.jspecify.annotations.Nullable;

/**
 * A command queue as a {@link Device}. Making one calls no driver: most only serve as a map key.
 */
final class QueueDevice implements Device {
  static final String NO_PROFILING =
      "the queue has no profiling. Create it with CL_QUEUE_PROFILING_ENABLE";

  /** Enough that filling it outlasts a marker. */
  private static final long PROBE_BYTES = 1 << 20;

  private record Processor(long id, String name) {
    @Override
    public String toString() {
      return name;
    }
  }

  private final cl_command_queue queue;

  // Read in retain(), before any other thread can see this object.
  private long properties;
  private @Nullable Processor processor;

  QueueDevice(cl_command_queue queue) {
    this.queue = queue;
  }

  /** Returns the device for a queue that the program says is valid, or says why it is not. */
  static QueueDevice checked(cl_command_queue queue) {
    QueueDevice device = new QueueDevice(Objects.requireNonNull(queue, "The queue is null"));
    try {
      device.describe();
      return device;
    } catch (CLException e) {
      throw new IllegalArgumentException(queue + " is not a valid queue: " + e.getMessage(), e);
    }
  }

  private void describe() {
    properties = Info.of(queue, CL.CL_QUEUE_PROPERTIES).asLong();
    cl_device_id device = Info.of(queue, CL.CL_QUEUE_DEVICE).into(new cl_device_id());
    processor =
        new Processor(device.getNativePointer(), Info.of(device, CL.CL_DEVICE_NAME).asText());
  }

  @Override
  public void retain() {
    describe();
    HeldReferences.QUEUES.retain(queue);
  }

  @Override
  public void release() {
    HeldReferences.QUEUES.release(queue);
  }

  @Override
  public @Nullable Object hardware() {
    return processor;
  }

  @Override
  public void await() {
    check(CL.clFinish(queue));
  }

  /**
   * {@code clFinish} succeeds after a command has failed, but on some drivers a marker does not.
   */
  @Override
  public void verify() {
    Event marker = marker();
    try {
      await();
      marker.hasEnded();
    } finally {
      marker.release();
    }
  }

  @Override
  public Event fence() {
    requireSpans();
    return marker();
  }

  @Override
  public Event probe() {
    requireSpans();
    cl_context context = Info.of(queue, CL.CL_QUEUE_CONTEXT).into(new cl_context());
    int[] status = new int[1];
    cl_mem scratch = CL.clCreateBuffer(context, CL.CL_MEM_READ_WRITE, PROBE_BYTES, null, status);
    check(status[0]);
    try {
      cl_event fill = new cl_event();
      check(
          CL.clEnqueueFillBuffer(
              queue, scratch, Pointer.to(new byte[128]), 128, 0, PROBE_BYTES, 0, null, fill));
      return QueueEvent.own(fill);
    } finally {
      CL.clReleaseMemObject(scratch);
    }
  }

  private void requireSpans() {
    if ((properties & CL.CL_QUEUE_PROFILING_ENABLE) == 0) {
      throw new UnsupportedOperationException(NO_PROFILING);
    }
    if ((properties & CL.CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0) {
      throw new UnsupportedOperationException(
          "the queue is out-of-order, so fences do not bracket a call's work. Use an in-order"
              + " queue, sync = true, or ProfiledCL with span = false");
    }
  }

  private Event marker() {
    cl_event marker = new cl_event();
    check(CL.clEnqueueMarkerWithWaitList(queue, 0, null, marker));
    return QueueEvent.own(marker);
  }

  @Override
  public boolean isOrphaned() {
    return Info.of(queue, CL.CL_QUEUE_REFERENCE_COUNT).asInt() == 1;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof QueueDevice that
        && queue.getNativePointer() == that.queue.getNativePointer();
  }

  @Override
  public int hashCode() {
    return Long.hashCode(queue.getNativePointer());
  }

  @Override
  public String toString() {
    return String.valueOf(processor);
  }
}
