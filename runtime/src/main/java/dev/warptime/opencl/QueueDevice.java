package dev.warptime.opencl;

import static dev.warptime.opencl.Status.check;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.warptime.spi.Device;
import dev.warptime.spi.Event;
import java.util.Objects;
import org.jocl.CL;
import org.jocl.CLException;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_command_queue;
import org.jocl.cl_device_id;
import org.jocl.cl_event;
import org.jspecify.annotations.Nullable;

/**
 * A command queue as a {@link Device}. Making one calls no driver: most only serve as a map key.
 */
final class QueueDevice implements Device {
  private final cl_command_queue queue;

  // Read in retain(), before any other thread can see this object.
  private long properties;
  private String name = "";

  QueueDevice(cl_command_queue queue) {
    this.queue = queue;
  }

  /** Returns the device for a queue that the program says is valid, or says why it is not. */
  static QueueDevice checked(cl_command_queue queue) {
    QueueDevice device = new QueueDevice(Objects.requireNonNull(queue, "The queue is null"));
    try {
      device.referenceCount();
      return device;
    } catch (CLException e) {
      throw new IllegalArgumentException(queue + " is not a valid queue: " + e.getMessage(), e);
    }
  }

  @Override
  public void retain() {
    long[] bits = new long[1];
    query(CL.CL_QUEUE_PROPERTIES, Sizeof.cl_long, Pointer.to(bits));
    properties = bits[0];
    name = deviceName();
    check(CL.clRetainCommandQueue(queue));
  }

  @Override
  public void release() {
    check(CL.clReleaseCommandQueue(queue));
  }

  @Override
  public void await() {
    check(CL.clFinish(queue));
  }

  @Override
  public Event fence() {
    if ((properties & CL.CL_QUEUE_PROFILING_ENABLE) == 0) {
      throw new UnsupportedOperationException(
          "the queue has no profiling. Create it with CL_QUEUE_PROFILING_ENABLE");
    }
    if ((properties & CL.CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0) {
      throw new UnsupportedOperationException(
          "the queue is out-of-order, so fences do not bracket a call's work. Use an in-order"
              + " queue, or sync = true");
    }
    cl_event marker = new cl_event();
    check(CL.clEnqueueMarkerWithWaitList(queue, 0, null, marker));
    return new QueueEvent(marker);
  }

  @Override
  public boolean isOrphaned() {
    return referenceCount() == 1;
  }

  String deviceName() {
    cl_device_id device = new cl_device_id();
    query(CL.CL_QUEUE_DEVICE, Sizeof.cl_device_id, Pointer.to(device));
    long[] size = new long[1];
    check(CL.clGetDeviceInfo(device, CL.CL_DEVICE_NAME, 0, null, size));
    byte[] text = new byte[(int) size[0]];
    check(CL.clGetDeviceInfo(device, CL.CL_DEVICE_NAME, text.length, Pointer.to(text), null));
    return new String(text, UTF_8).trim();
  }

  private int referenceCount() {
    int[] count = new int[1];
    query(CL.CL_QUEUE_REFERENCE_COUNT, Sizeof.cl_uint, Pointer.to(count));
    return count[0];
  }

  private void query(int parameter, int size, Pointer result) {
    check(CL.clGetCommandQueueInfo(queue, parameter, size, result, null));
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
    return name;
  }
}
