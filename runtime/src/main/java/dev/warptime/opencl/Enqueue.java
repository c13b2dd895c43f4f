package dev.warptime.opencl;

import dev.warptime.DeviceCalls;
import dev.warptime.Profiler;
import dev.warptime.spi.Command;
import dev.warptime.spi.Event;
import java.nio.ByteBuffer;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.jocl.CL;
import org.jocl.CLException;
import org.jocl.cl_command_queue;
import org.jocl.cl_event;
import org.jspecify.annotations.Nullable;

/** Runs one of the program's {@code clEnqueue} calls, with the same outcome, and records it. */
final class Enqueue {
  /** The call to JOCL, given the event for it to fill. */
  interface Original {
    int call(@Nullable cl_event event);
  }

  /** The same for a call that maps memory, and so returns its status in an array. */
  interface OriginalMap {
    @Nullable ByteBuffer call(@Nullable cl_event event, int[] status);
  }

  private Enqueue() {}

  static int run(
      @Nullable cl_command_queue queue,
      @Nullable cl_event programsEvent,
      boolean blocking,
      Supplier<Command> command,
      Original original) {
    if (queue == null || !Profiler.isEnabled()) {
      return original.call(programsEvent);
    }
    cl_event event = programsEvent != null ? programsEvent : new cl_event();
    long start = DeviceCalls.now();
    int status = attempt(queue, command, event, original);
    if (status == CL.CL_SUCCESS) {
      try {
        Event held = programsEvent != null ? QueueEvent.share(event) : QueueEvent.own(event);
        DeviceCalls.enqueued(new QueueDevice(queue), command.get(), held, start, blocking);
      } catch (RuntimeException | LinkageError | OutOfMemoryError e) {
        noteFailure(e);
      }
    }
    return status;
  }

  static @Nullable ByteBuffer map(
      int @Nullable [] programsStatus,
      @Nullable cl_command_queue queue,
      @Nullable cl_event event,
      boolean blocking,
      Supplier<Command> command,
      OriginalMap original) {
    int[] status = programsStatus != null ? programsStatus : new int[1];
    @Nullable ByteBuffer[] mapped = new ByteBuffer[1];
    run(
        queue,
        event,
        blocking,
        command,
        filled -> {
          mapped[0] = original.call(filled, status);
          return status[0];
        });
    return mapped[0];
  }

  /** Counts a command that does no work. Its event may span a wait, which is not busy time. */
  static int count(@Nullable cl_command_queue queue, String name, IntSupplier original) {
    if (queue == null || !Profiler.isEnabled()) {
      return original.getAsInt();
    }
    Command command = new Command(name, 0);
    int status = attempt(queue, () -> command, null, unused -> original.getAsInt());
    if (status == CL.CL_SUCCESS) {
      DeviceCalls.enqueued(new QueueDevice(queue), command, null, 0, /* blocking= */ false);
    }
    return status;
  }

  private static int attempt(
      cl_command_queue queue,
      Supplier<Command> command,
      @Nullable cl_event event,
      Original original) {
    int status = CL.CL_SUCCESS;
    try {
      status = original.call(event);
      return status;
    } catch (CLException e) {
      status = e.getStatus();
      throw e;
    } finally {
      if (status != CL.CL_SUCCESS) {
        refuse(queue, command, status);
      }
    }
  }

  private static void refuse(cl_command_queue queue, Supplier<Command> command, int status) {
    try {
      DeviceCalls.refused(new QueueDevice(queue), command.get(), Status.name(status));
    } catch (RuntimeException | OutOfMemoryError e) {
      noteFailure(e);
    }
  }

  static void noteFailure(Throwable failure) {
    DeviceCalls.note("A call to OpenCL was not recorded, because of " + failure + ".");
  }
}
