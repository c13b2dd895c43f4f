package dev.warptime.internal.backend;

import dev.warptime.DeviceCalls;
import dev.warptime.Profiler;
import dev.warptime.internal.clock.TimestampCheck;
import dev.warptime.spi.Command;
import dev.warptime.spi.Device;
import dev.warptime.spi.Event;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One of the program's {@code clEnqueue} calls, from just before it is made until it is recorded.
 * Recording never throws, so the call has the same outcome as without Warptime.
 */
public final class EnqueueCall {
  private static final int CL_SUCCESS = 0;

  /** Whose event a call fills in. */
  public enum EventUse {
    /** One that the program never sees. */
    OWN,
    /** One that the program asked for. */
    SHARED,
    /** None that counts: the command does no work, and its event may span a wait. */
    NONE
  }

  private final Binding binding;
  private final long queue;
  private final Supplier<Command> command;
  private final boolean blocking;
  private final long startNanos;

  private EnqueueCall(
      Binding binding, long queue, Supplier<Command> command, boolean blocking, long startNanos) {
    this.binding = binding;
    this.queue = queue;
    this.command = command;
    this.blocking = blocking;
    this.startNanos = startNanos;
  }

  /**
   * Call this just before the driver. The command is described later, as that may ask the driver.
   */
  public static EnqueueCall begin(
      Binding binding, long queue, Supplier<Command> command, boolean blocking) {
    return new EnqueueCall(binding, queue, command, blocking, DeviceCalls.now());
  }

  /** Records a command that the program enqueued at some earlier time, from its event. */
  public static void recordLate(Binding binding, long queue, Command command, long event) {
    new EnqueueCall(
            binding, queue, () -> command, /* blocking= */ false, TimestampCheck.UNKNOWN_TIME)
        .end(CL_SUCCESS, event, EventUse.SHARED);
  }

  /** Records the call, given its status and the event that it filled in. */
  public void end(int status, long event, EventUse use) {
    try {
      Device device = binding.queue(queue);
      Command described = command.get();
      if (status != CL_SUCCESS) {
        DeviceCalls.refused(device, described, binding.errorName(status));
      } else {
        DeviceCalls.enqueued(device, described, hold(event, use, described), startNanos, blocking);
      }
    } catch (RuntimeException | LinkageError | OutOfMemoryError e) {
      Internals.noteFailure(e);
    }
  }

  private @Nullable Event hold(long event, EventUse use, Command described) {
    if (use == EventUse.NONE) {
      return null;
    }
    if (event != 0) {
      return use == EventUse.OWN ? binding.ownEvent(event) : binding.shareEvent(event);
    }
    if (Profiler.isEnabled()) {
      Internals.note(
          "Command \""
              + described.name()
              + "\" has no time, because its call did not pass on the event.");
    }
    return null;
  }
}
