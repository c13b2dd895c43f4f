package dev.warptime.it;

import static com.google.common.truth.Truth.assertThat;

import dev.warptime.Profiler;
import dev.warptime.examples.Gpu;
import dev.warptime.opencl.OpenCL;
import dev.warptime.profile.Row;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Supplier;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_command_queue;
import org.jocl.cl_event;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;

/** Gives each test a fresh profile and a context on the real driver, and cleans up after it. */
@Tag("device")
@ExtendWith({NeedsOpenCL.class, OclgrindLog.class})
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@SuppressWarnings("WarptimeUnrecordedCall") // Plain JOCL is used on purpose.
abstract class DeviceFixture {
  Gpu gpu;

  private final Deque<Runnable> cleanUps = new ArrayDeque<>();

  @BeforeEach
  final void openDevice() {
    gpu = Gpu.open().orElseThrow();
    cleanUps.push(gpu::close);
    Profiler.reset();
  }

  @AfterEach
  final void closeDevice() {
    CL.setExceptionsEnabled(true);
    cleanUps.forEach(Runnable::run);
  }

  final void afterwards(Runnable cleanUp) {
    cleanUps.push(cleanUp);
  }

  final cl_command_queue newQueue(long properties) {
    cl_command_queue queue = gpu.newQueue(properties);
    afterwards(() -> CL.clReleaseCommandQueue(queue));
    afterwards(() -> CL.clFinish(queue));
    return queue;
  }

  final cl_command_queue attachedQueue(long properties) {
    cl_command_queue queue = newQueue(properties);
    afterwards(OpenCL.attach("gpu", queue)::close);
    return queue;
  }

  final cl_event newGate() {
    cl_event gate = CL.clCreateUserEvent(gpu.context(), null);
    afterwards(() -> CL.clReleaseEvent(gate));
    return gate;
  }

  /** Waits for an event, releases it, and returns its command's time by the device's clock. */
  static long ownTime(cl_event event) {
    CL.clWaitForEvents(1, new cl_event[] {event});
    long nanos =
        stamp(event, CL.CL_PROFILING_COMMAND_END) - stamp(event, CL.CL_PROFILING_COMMAND_START);
    CL.clReleaseEvent(event);
    return nanos;
  }

  static long stamp(cl_event event, int which) {
    long[] nanos = new long[1];
    CL.clGetEventProfilingInfo(event, which, Sizeof.cl_ulong, Pointer.to(nanos), null);
    return nanos[0];
  }

  static int references(cl_command_queue queue) {
    int[] count = new int[1];
    CL.clGetCommandQueueInfo(
        queue, CL.CL_QUEUE_REFERENCE_COUNT, Sizeof.cl_uint, Pointer.to(count), null);
    return count[0];
  }

  /**
   * Releases the test's buffers, and checks a reading that depends on a queue's references. PoCL's
   * buffers hold their last command and so its queue, and its workers let go of commands late.
   */
  final <T> void assertSettlesAt(T expected, Supplier<T> reading) throws InterruptedException {
    gpu.close();
    for (int i = 0; i < 500 && !reading.get().equals(expected); i++) {
      Thread.sleep(10);
    }
    assertThat(reading.get()).isEqualTo(expected);
  }

  static Row row(String name) {
    Profiler.flush();
    return Profiler.snapshot().row(name);
  }

  static String notes() {
    return String.join("\n", Profiler.snapshot().notes());
  }
}
