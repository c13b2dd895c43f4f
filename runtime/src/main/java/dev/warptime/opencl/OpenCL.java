package dev.warptime.opencl;

import dev.warptime.Attachment;
import dev.warptime.DeviceException;
import dev.warptime.NamedTimer;
import dev.warptime.Profiler;
import dev.warptime.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jocl.CL;
import org.jocl.cl_command_queue;
import org.jspecify.annotations.Nullable;

/**
 * Makes OpenCL command queues known to timers.
 *
 * <pre>{@code
 * try (Attachment gpu = OpenCL.attach(queue)) {
 *   new TimedSolver(queue).step();
 * }
 * }</pre>
 *
 * <p>{@code sync} works on any queue. Spans need an in-order queue that was created with {@code
 * CL_QUEUE_PROFILING_ENABLE}.
 */
public final class OpenCL {
  private OpenCL() {}

  /**
   * Attaches a queue under the name of its device. It is retained until the attachment closes, from
   * when profiling is on.
   */
  public static Attachment attach(cl_command_queue queue) {
    return new JoclQueue(queue).attach(null);
  }

  /** Attaches a queue under a name that timers can choose it by. */
  public static Attachment attach(String name, cl_command_queue queue) {
    return new JoclQueue(queue).attach(Objects.requireNonNull(name, "A device needs a name"));
  }

  /**
   * Opens a timer for a call that works on these queues, attached or not. Nulls are passed over.
   * Generated code calls this for a method that has queues among its parameters.
   */
  public static Scope open(NamedTimer timer, @Nullable cl_command_queue... queues) {
    return timer.usesDevices() && Profiler.isEnabled()
        ? timer.openOn(devices(queues))
        : timer.open();
  }

  /** As {@link #open(NamedTimer, cl_command_queue...)}, without making an array. */
  public static Scope open(NamedTimer timer, @Nullable cl_command_queue queue) {
    return timer.usesDevices() && Profiler.isEnabled()
        ? timer.openOn(devices(queue))
        : timer.open();
  }

  /**
   * Checks a status code, for programs that run JOCL without its exceptions.
   *
   * <pre>{@code
   * OpenCL.check(clFinish(queue));
   * }</pre>
   *
   * @throws DeviceException with the error's name, unless the status is {@code CL_SUCCESS}
   */
  public static void check(int status) {
    if (status != CL.CL_SUCCESS) {
      throw new DeviceException("An OpenCL call failed with " + Status.name(status));
    }
  }

  private static List<JoclQueue> devices(@Nullable cl_command_queue... queues) {
    List<JoclQueue> devices = new ArrayList<>(queues.length);
    for (cl_command_queue queue : queues) {
      if (queue != null) {
        devices.add(new JoclQueue(queue));
      }
    }
    return devices;
  }
}
