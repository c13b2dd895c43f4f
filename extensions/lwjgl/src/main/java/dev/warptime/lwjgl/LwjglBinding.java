package dev.warptime.lwjgl;

import dev.warptime.internal.backend.Binding;
import dev.warptime.internal.backend.HeldReferences;
import dev.warptime.spi.Device;
import dev.warptime.spi.Event;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opencl.CL10;
import org.lwjgl.system.MemoryUtil;

/** LWJGL as a binding. */
final class LwjglBinding implements Binding {
  static final LwjglBinding INSTANCE = new LwjglBinding();

  static final HeldReferences QUEUES =
      new HeldReferences(
          queue -> Errors.check(CL10.clRetainCommandQueue(queue)),
          queue -> Errors.check(CL10.clReleaseCommandQueue(queue)));

  static final HeldReferences EVENTS =
      new HeldReferences(
          event -> Errors.check(CL10.clRetainEvent(event)),
          event -> Errors.check(CL10.clReleaseEvent(event)));

  private static final int MAX_NAME_BYTES = 1024;

  private LwjglBinding() {}

  @Override
  public Device queue(long handle) {
    return new LwjglQueue(handle);
  }

  @Override
  public void flush(long queue) {
    CL10.clFlush(queue);
  }

  @Override
  public Event ownEvent(long handle) {
    return new LwjglEvent(handle, /* shared= */ false);
  }

  @Override
  public Event shareEvent(long handle) {
    EVENTS.retain(handle);
    return new LwjglEvent(handle, /* shared= */ true);
  }

  @Override
  public long queueOf(long event) {
    PointerBuffer queue = BufferUtils.createPointerBuffer(1);
    Errors.check(CL10.clGetEventInfo(event, CL10.CL_EVENT_COMMAND_QUEUE, queue, null));
    return queue.get(0);
  }

  @Override
  public String deviceName(long device) {
    ByteBuffer name = BufferUtils.createByteBuffer(MAX_NAME_BYTES);
    Errors.check(CL10.clGetDeviceInfo(device, CL10.CL_DEVICE_NAME, name, null));
    return MemoryUtil.memUTF8(name).trim();
  }

  @Override
  public long[] siblingsOf(long device) {
    PointerBuffer platform = BufferUtils.createPointerBuffer(1);
    Errors.check(CL10.clGetDeviceInfo(device, CL10.CL_DEVICE_PLATFORM, platform, null));
    int[] count = new int[1];
    Errors.check(CL10.clGetDeviceIDs(platform.get(0), CL10.CL_DEVICE_TYPE_ALL, null, count));
    PointerBuffer devices = BufferUtils.createPointerBuffer(count[0]);
    Errors.check(CL10.clGetDeviceIDs(platform.get(0), CL10.CL_DEVICE_TYPE_ALL, devices, count));
    return IntStream.range(0, count[0]).mapToLong(devices::get).toArray();
  }

  @Override
  public String errorName(int status) {
    return Errors.name(status);
  }
}
