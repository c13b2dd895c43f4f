package dev.warptime.it;

import static com.google.common.truth.Truth.assertThat;
import static org.jocl.CL.CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
import static org.jocl.CL.CL_QUEUE_PROFILING_ENABLE;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.warptime.Attachment;
import dev.warptime.Profiler;
import dev.warptime.opencl.OpenCL;
import dev.warptime.profile.Metric;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_command_queue;
import org.jocl.cl_event;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings("WarptimeUnrecordedCall") // Plain JOCL is used on purpose.
class AwkwardQueueTest extends DeviceFixture {

  private void assertSyncWorksAndSpanIsAbsent(long properties, String cure) {
    Spinner spinner = new TimedSpinner(gpu, attachedQueue(properties));
    int turns = spinner.turnsFor(200);
    spinner.spanned(1, null);
    cl_event event = new cl_event();
    spinner.synced(turns, event);

    int[] status = new int[1];
    CL.clGetEventInfo(
        event, CL.CL_EVENT_COMMAND_EXECUTION_STATUS, Sizeof.cl_int, Pointer.to(status), null);
    CL.clReleaseEvent(event);
    assertThat(status[0]).isEqualTo(CL.CL_COMPLETE);
    assertThat(row("synced").has(Metric.UNSYNCHRONISED_CALLS)).isFalse();
    assertThat(row("spanned").has(Metric.DEVICE_SPAN)).isFalse();
    assertThat(notes()).contains(cure);
  }

  @Test
  void withoutProfiling() {
    assertSyncWorksAndSpanIsAbsent(0, "Create it with CL_QUEUE_PROFILING_ENABLE");
  }

  @Test
  void outOfOrder() {
    assertSyncWorksAndSpanIsAbsent(
        CL_QUEUE_PROFILING_ENABLE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE,
        "Use an in-order queue");
  }

  @Test
  void releasedByTheProgramWhileAttached() throws InterruptedException {
    cl_command_queue queue = gpu.newQueue(CL_QUEUE_PROFILING_ENABLE);
    afterwards(OpenCL.attach("gpu", queue)::close);
    new TimedSpinner(gpu, queue).spanned(1000, null);
    CL.clReleaseCommandQueue(queue);
    Profiler.timer("later").withSync().open().close();

    assertThat(row("spanned").deviceSpanNanos()).isGreaterThan(0);
    assertSettlesAt(
        true, () -> notes().contains("released the queue of device \"gpu\" while it was attached"));
  }

  @Test
  void underAnUnknownName() {
    new TimedSpinner(gpu, attachedQueue(CL_QUEUE_PROFILING_ENABLE)).misnamed();

    assertThat(row("misnamed").has(Metric.DEVICE_SPAN)).isFalse();
    assertThat(row("misnamed").get(Metric.UNSYNCHRONISED_CALLS)).isEqualTo(1);
    assertThat(notes()).contains("no attached device is named \"gpu1\" (attached: [gpu])");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void thatIsNoQueueAtAll(boolean joclExceptions) {
    Spinner spinner = new TimedSpinner(gpu, attachedQueue(CL_QUEUE_PROFILING_ENABLE));
    CL.setExceptionsEnabled(joclExceptions);

    assertThat(
            assertThrows(
                IllegalArgumentException.class, () -> OpenCL.attach(new cl_command_queue())))
        .hasMessageThat()
        .contains("CL_INVALID_COMMAND_QUEUE");
    spinner.passed(new cl_command_queue(), 1, null);
    assertThat(notes()).contains("a device passed to it cannot be used: CL_INVALID_COMMAND_QUEUE");
  }

  @Test
  void stalledAtClose() throws InterruptedException {
    cl_command_queue queue = newQueue(CL_QUEUE_PROFILING_ENABLE);
    Attachment attachment = OpenCL.attach("gpu", queue);
    cl_event gate = newGate();
    new TimedSpinner(gpu, queue).gated(gate);
    attachment.close();

    assertThat(notes())
        .contains("Work was still running on device \"gpu\" 3 s after it was closed");
    CL.clSetUserEventStatus(gate, CL.CL_COMPLETE);
    assertThat(row("gated").deviceSpanNanos()).isGreaterThan(0);
    assertSettlesAt(1, () -> references(queue));
  }

  @Test
  void attachRetainsOnceAndCloseReleasesOnce() {
    cl_command_queue queue = newQueue(CL_QUEUE_PROFILING_ENABLE);
    Attachment first = OpenCL.attach(queue);
    Attachment second = OpenCL.attach("again", queue);
    first.close();
    first.close();

    assertThat(first.name()).isNotEmpty();
    assertThat(references(queue)).isEqualTo(2);
    second.close();
    assertThat(references(queue)).isEqualTo(1);
  }

  @Test
  void stalledBehindTheLastTimedCall() {
    Spinner spinner = new TimedSpinner(gpu, attachedQueue(CL_QUEUE_PROFILING_ENABLE));
    cl_event gate = newGate();
    afterwards(() -> CL.clSetUserEventStatus(gate, CL.CL_COMPLETE));
    spinner.spanned(spinner.turnsFor(100), null);
    spinner.launch(1, gate, null);

    assertThat(row("spanned").deviceSpanNanos()).isGreaterThan(0);
  }
}
