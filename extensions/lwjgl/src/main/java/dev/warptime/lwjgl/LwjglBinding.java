package dev.warptime.lwjgl;

import dev.warptime.internal.backend.Binding;
import dev.warptime.internal.backend.HeldReferences;
import dev.warptime.spi.Device;
import dev.warptime.spi.Event;
import org.lwjgl.opencl.CL10;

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
  public String errorName(int status) {
    return Errors.name(status);
  }
}
