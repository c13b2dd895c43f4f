package dev.warptime.opencl;

import static org.jocl.CL.CL_QUEUE_PROFILING_ENABLE;

import dev.warptime.internal.backend.Lifetimes;
import dev.warptime.internal.backend.QueueProperties;
import org.jocl.CL;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_device_id;
import org.jocl.cl_queue_properties;
import org.jspecify.annotations.Nullable;

/** Creates the program's queues with profiling on, and attaches each until its last release. */
final class ProfiledQueues {
  private ProfiledQueues() {}

  @SuppressWarnings("deprecation")
  static @Nullable cl_command_queue create(
      cl_context context, cl_device_id device, long properties, int[] status) {
    return attach(
        CL.clCreateCommandQueue(context, device, properties | CL_QUEUE_PROFILING_ENABLE, status));
  }

  static @Nullable cl_command_queue create(
      cl_context context, cl_device_id device, @Nullable cl_queue_properties asked, int[] status) {
    long[] entries =
        QueueProperties.withProfiling(asked == null ? new long[1] : JoclInternals.entries(asked));
    if (entries == null) {
      return CL.clCreateCommandQueueWithProperties(context, device, asked, status);
    }
    cl_queue_properties profiled = new cl_queue_properties();
    for (int i = 0; entries[i] != 0; i += 2) {
      profiled.addProperty(entries[i], entries[i + 1]);
    }
    return attach(CL.clCreateCommandQueueWithProperties(context, device, profiled, status));
  }

  private static @Nullable cl_command_queue attach(@Nullable cl_command_queue queue) {
    if (Jocl.handleOf(queue) != 0) {
      Lifetimes.queueCreated(Jocl.BINDING, Jocl.handleOf(queue));
    }
    return queue;
  }
}
