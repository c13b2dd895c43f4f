package dev.warptime.it;

import static com.google.common.truth.Truth.assertThat;
import static dev.warptime.opencl.ProfiledCL.*;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.warptime.DeviceException;
import dev.warptime.Profiler;
import dev.warptime.opencl.OpenCL;
import java.util.List;
import java.util.function.Supplier;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_command_queue;
import org.jocl.cl_event;
import org.jocl.cl_queue_properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** ProfiledCL gives a program what CL would. */
@SuppressWarnings("WarptimeUnrecordedCall") // Plain JOCL is used on purpose.
class TransparencyTest extends ProfiledFixture {

  private static Object outcome(Supplier<Object> call) {
    try {
      return String.valueOf(call.get());
    } catch (RuntimeException e) {
      return e.toString();
    }
  }

  private static void assertSameOutcome(Supplier<Object> plain, Supplier<Object> profiled) {
    assertThat(outcome(profiled)).isEqualTo(outcome(plain));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void badCallsEndTheSameWayAndCountAsFailures(boolean joclExceptions) {
    setExceptionsEnabled(joclExceptions);
    Pointer array = Pointer.to(new int[1]);
    cl_command_queue nowhere = new cl_command_queue();
    int[] plainStatus = new int[1];
    int[] profiledStatus = new int[1];

    assertSameOutcome(
        () -> CL.clEnqueueReadBuffer(queue, buffer, true, BYTES, 4, array, 0, null, null),
        () -> clEnqueueReadBuffer(queue, buffer, true, BYTES, 4, array, 0, null, null));
    assertSameOutcome(
        () -> CL.clEnqueueReadBuffer(queue, buffer, false, 0, 4, array, 0, null, null),
        () -> clEnqueueReadBuffer(queue, buffer, false, 0, 4, array, 0, null, null));
    assertSameOutcome(
        () ->
            CL.clEnqueueNDRangeKernel(
                queue, kernel.handle(), 1, null, ONE_ITEM, new long[] {1 << 20}, 0, null, null),
        () ->
            clEnqueueNDRangeKernel(
                queue, kernel.handle(), 1, null, ONE_ITEM, new long[] {1 << 20}, 0, null, null));
    assertSameOutcome(
        () ->
            CL.clEnqueueNDRangeKernel(
                nowhere, kernel.handle(), 1, null, ONE_ITEM, null, 0, null, null),
        () -> launch(nowhere, null, null));
    assertSameOutcome(
        () ->
            CL.clEnqueueMapBuffer(
                queue, buffer, true, CL_MAP_READ, BYTES, 4, 0, null, null, plainStatus),
        () ->
            clEnqueueMapBuffer(
                queue, buffer, true, CL_MAP_READ, BYTES, 4, 0, null, null, profiledStatus));
    assertSameOutcome(() -> CL.clFinish(null), () -> clFinish(null));
    assertSameOutcome(() -> CL.clReleaseMemObject(null), () -> clReleaseMemObject(null));
    assertSameOutcome(
        () -> CL.clCreateBuffer(gpu.context(), CL_MEM_READ_WRITE, 0, null, null),
        () -> clCreateBuffer(gpu.context(), CL_MEM_READ_WRITE, 0, null, null));

    assertThat(profiledStatus).isEqualTo(plainStatus);
    assertThat(List.of(row("read").calls(), row("read").failures(), row("read").bytes()))
        .containsExactly(1L, 1L, 0L)
        .inOrder();
    assertThat(notes()).contains("Command \"read\" failed with CL_INVALID_VALUE");
    assertThat(flushed().memory().total().allocations()).isEqualTo(0);
  }

  private static int countThroughProfiledCl(cl_event event) {
    int[] count = new int[1];
    clGetEventInfo(event, CL_EVENT_REFERENCE_COUNT, Sizeof.cl_uint, Pointer.to(count), null);
    return count[0];
  }

  private static int trueCount(cl_event event) {
    int[] count = new int[1];
    CL.clGetEventInfo(event, CL_EVENT_REFERENCE_COUNT, Sizeof.cl_uint, Pointer.to(count), null);
    return count[0];
  }

  @Test
  void warptimesReferenceToAnEventIsHiddenAndThenGivenBack() throws InterruptedException {
    cl_event gate = newGate();
    cl_event event = new cl_event();
    launch(queue, gate, event);

    assertThat(countThroughProfiledCl(event)).isEqualTo(trueCount(event) - 1);
    clSetUserEventStatus(gate, CL_COMPLETE);
    clFinish(queue);
    Profiler.flush();
    assertSettlesAt(1, () -> trueCount(event));
    assertThat(countThroughProfiledCl(event)).isEqualTo(1);
    clReleaseEvent(event);
  }

  @Test
  void aQueueHasProfilingAndIsAttachedUntilItsLastRelease() {
    cl_queue_properties asked = new cl_queue_properties();
    asked.addProperty(CL_QUEUE_PROPERTIES, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    cl_command_queue made =
        clCreateCommandQueueWithProperties(gpu.context(), gpu.device(), asked, null);
    long[] properties = new long[1];
    int[] count = new int[1];
    clGetCommandQueueInfo(made, CL_QUEUE_PROPERTIES, Sizeof.cl_long, Pointer.to(properties), null);
    clGetCommandQueueInfo(made, CL_QUEUE_REFERENCE_COUNT, Sizeof.cl_uint, Pointer.to(count), null);
    assertThat(properties[0])
        .isEqualTo(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE);
    assertThat(count[0]).isEqualTo(1);

    CL.clRetainCommandQueue(made);
    clRetainCommandQueue(made);
    clReleaseCommandQueue(made);
    assertThat(references(made)).isEqualTo(3);
    clReleaseCommandQueue(made);
    assertThat(references(made)).isEqualTo(1);
    CL.clReleaseCommandQueue(made);
  }

  @Test
  void resultsOutliveTheQueuesRelease() {
    cl_command_queue made =
        clCreateCommandQueueWithProperties(gpu.context(), gpu.device(), null, null);
    kernel.setTurns(kernel.turnsFor(50));
    launch(made, null, null);
    clReleaseCommandQueue(made);

    assertThat(row("kernel:spin").deviceBusyNanos()).isGreaterThan(0);
    assertThat(notes()).isEmpty();
  }

  @Test
  void switchedOffItRecordsNothing() {
    Profiler.setEnabled(false);
    afterwards(() -> Profiler.setEnabled(true));
    launch(queue, null, null);
    clFinish(queue);

    assertThat(flushed().tree().nodes()).isEmpty();
  }

  @Test
  void aStatusCodeCanBeCheckedInOneCall() {
    OpenCL.check(CL_SUCCESS);

    assertThat(assertThrows(DeviceException.class, () -> OpenCL.check(CL_OUT_OF_RESOURCES)))
        .hasMessageThat()
        .contains("CL_OUT_OF_RESOURCES");
    assertThat(assertThrows(DeviceException.class, () -> OpenCL.check(-9999)))
        .hasMessageThat()
        .contains("error -9999");
  }

  @Test
  void aQueuesLastReleaseStillSubmitsItsWork() throws InterruptedException {
    cl_command_queue made =
        clCreateCommandQueueWithProperties(gpu.context(), gpu.device(), null, null);
    cl_event event = new cl_event();
    launch(made, null, event);
    clReleaseCommandQueue(made);

    int[] status = new int[1];
    assertSettlesAt(
        CL_COMPLETE,
        () -> {
          CL.clGetEventInfo(
              event, CL_EVENT_COMMAND_EXECUTION_STATUS, Sizeof.cl_int, Pointer.to(status), null);
          return status[0];
        });
    clReleaseEvent(event);
  }
}
