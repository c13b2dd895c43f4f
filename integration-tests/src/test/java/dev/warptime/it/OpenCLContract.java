package dev.warptime.it;

import dev.warptime.examples.Gpu;
import dev.warptime.examples.SpinKernel;
import dev.warptime.spi.Device;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.BooleanSupplier;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_command_queue;
import org.jocl.cl_event;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * The contract on the real driver. The work goes through JOCL, whichever binding the device uses.
 */
@Tag("device")
@ExtendWith({NeedsOpenCL.class, OclgrindLog.class})
@SuppressWarnings("WarptimeUnrecordedCall") // Plain JOCL is used on purpose.
public abstract class OpenCLContract extends DeviceContract {
  private final Deque<Runnable> cleanUps = new ArrayDeque<>();
  private Gpu gpu;
  protected cl_command_queue queue;
  private Device device;
  protected SpinKernel kernel;

  protected abstract Device deviceFor(cl_command_queue queue);

  @BeforeEach
  final void open() {
    gpu = Gpu.open().orElseThrow();
    queue = gpu.newQueue(CL.CL_QUEUE_PROFILING_ENABLE);
    device = deviceFor(queue);
    kernel = new SpinKernel(gpu, queue);
    kernel.setTurns(kernel.turnsFor(10));
  }

  @AfterEach
  final void close() {
    CL.clFinish(queue);
    cleanUps.forEach(Runnable::run);
    CL.clReleaseCommandQueue(queue);
    gpu.close();
  }

  @Override
  protected final Device device() {
    return device;
  }

  @Override
  protected final BooleanSupplier enqueueWork() {
    cl_event event = new cl_event();
    CL.clEnqueueNDRangeKernel(
        queue, kernel.handle(), 1, null, new long[] {1}, null, 0, null, event);
    cleanUps.push(() -> CL.clReleaseEvent(event));
    return () -> {
      int[] status = new int[1];
      CL.clGetEventInfo(
          event, CL.CL_EVENT_COMMAND_EXECUTION_STATUS, Sizeof.cl_int, Pointer.to(status), null);
      return status[0] == CL.CL_COMPLETE;
    };
  }

  @Override
  protected final Runnable hold() {
    cl_event gate = CL.clCreateUserEvent(gpu.context(), null);
    cleanUps.push(() -> CL.clReleaseEvent(gate));
    CL.clEnqueueBarrierWithWaitList(queue, 1, new cl_event[] {gate}, null);
    return () -> CL.clSetUserEventStatus(gate, CL.CL_COMPLETE);
  }

  @Override
  protected final void flush() {
    CL.clFlush(queue);
  }

  /** On PoCL each live event counts as a reference to its queue. */
  @Override
  protected final int resourcesHeld() {
    while (!cleanUps.isEmpty()) {
      cleanUps.pop().run();
    }
    return DeviceFixture.references(queue);
  }
}
