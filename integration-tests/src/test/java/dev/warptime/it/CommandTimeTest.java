package dev.warptime.it;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.warptime.opencl.ProfiledCL.*;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.warptime.Profiler;
import dev.warptime.opencl.LaunchShape;
import dev.warptime.profile.DeviceUse;
import dev.warptime.profile.Metric;
import dev.warptime.profile.Profile;
import dev.warptime.profile.Row;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_command_queue;
import org.jocl.cl_event;
import org.jocl.cl_image_desc;
import org.jocl.cl_image_format;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;
import org.jocl.cl_program;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings("WarptimeUnrecordedCall") // Plain JOCL is used on purpose.
class CommandTimeTest extends ProfiledFixture {

  @ParameterizedTest
  @ValueSource(longs = {0, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE})
  void busyTimeIsExactlyTheSumOfTheEventsOwnTimes(long properties) {
    cl_command_queue own = profiledQueue(properties);
    kernel.setTurns(1000);
    List<cl_event> events = Stream.generate(cl_event::new).limit(100).toList();
    timed(Profiler.timer("step"), () -> events.forEach(event -> launch(own, null, event)));
    CL.clFinish(own);

    long delay =
        events.stream()
            .mapToLong(
                e -> stamp(e, CL_PROFILING_COMMAND_START) - stamp(e, CL_PROFILING_COMMAND_QUEUED))
            .sum();
    long busy = events.stream().mapToLong(DeviceFixture::ownTime).sum();
    Profile profile = flushed();
    assertThat(profile.row("kernel:spin").calls()).isEqualTo(100);
    assertThat(profile.row("kernel:spin").deviceBusyNanos()).isEqualTo(busy);
    assertThat(profile.row("kernel:spin").get(Metric.DELAY)).isEqualTo(delay);
    assertThat(profile.row("step").deviceBusyNanos()).isEqualTo(busy);
    assertThat(profile.tree().at("step", "kernel:spin").deviceBusyNanos()).isEqualTo(busy);
    assertThat(profile.devices().get(0).busyNanos()).isAtMost(busy);
    assertThat(profile.notes()).isEmpty();
  }

  @Test
  void theProgramMayReuseOneHandleAndReleaseEachEventAtOnce() {
    cl_event reused = new cl_event();
    kernel.setTurns(kernel.turnsFor(20));
    launch(queue, null, reused);
    long first = ownTime(reused);
    kernel.setTurns(1);
    launch(queue, null, reused);
    long second = ownTime(reused);
    assertThat(row("kernel:spin").deviceBusyNanos()).isEqualTo(first + second);

    launch(queue, null, reused);
    clReleaseEvent(reused);
    assertThat(row("kernel:spin").durations().count()).isEqualTo(3);
  }

  @Test
  void transfersHaveRowsWithTheirBytes() {
    Pointer host = Pointer.to(ByteBuffer.allocateDirect(BYTES));
    cl_mem other = gpu.buffer(new float[BYTES / Float.BYTES]);
    long[] origin = new long[3];
    timed(
        Profiler.timer("move"),
        () -> {
          clEnqueueWriteBuffer(queue, buffer, true, 0, BYTES, host, 0, null, null);
          clEnqueueCopyBuffer(queue, buffer, other, 0, 0, 100, 0, null, null);
          clEnqueueCopyBufferRect(
              queue,
              buffer,
              other,
              origin,
              origin,
              new long[] {4, 3, 2},
              0,
              0,
              0,
              0,
              0,
              null,
              null);
          clEnqueueFillBuffer(queue, other, Pointer.to(new int[1]), 4, 0, 64, 0, null, null);
          clEnqueueBarrierWithWaitList(queue, 0, null, null);
          clEnqueueReadBuffer(queue, buffer, true, 0, 8, host, 0, null, null);
          ByteBuffer mapped =
              clEnqueueMapBuffer(queue, buffer, true, CL_MAP_READ, 0, 32, 0, null, null, null);
          cl_event unmapped = new cl_event();
          clEnqueueUnmapMemObject(queue, buffer, mapped, 0, null, unmapped);
          clReleaseEvent(unmapped);
        });

    Profile profile = flushed();
    assertThat(profile.commands().stream().collect(Collectors.toMap(Row::name, Row::bytes)))
        .containsExactly(
            "write", 4096L, "copy", 124L, "fill", 64L, "barrier", 0L, "read", 8L, "map", 32L,
            "unmap", 32L);
    // The fill and the unmap move nothing.
    assertThat(profile.row("move").bytes()).isEqualTo(4096 + 124 + 8 + 32);
    assertThat(profile.row("write").has(Metric.DEVICE_BUSY)).isTrue();
    assertThat(profile.row("barrier").has(Metric.DEVICE_BUSY)).isFalse();
  }

  @Test
  void anImagesBytesAreItsPixels() {
    cl_image_format format = new cl_image_format();
    format.image_channel_order = CL_RGBA;
    format.image_channel_data_type = CL_FLOAT;
    cl_image_desc shape = new cl_image_desc();
    shape.image_type = CL_MEM_OBJECT_IMAGE2D;
    shape.image_width = 8;
    shape.image_height = 8;
    cl_mem image = clCreateImage(gpu.context(), CL_MEM_READ_WRITE, format, shape, null, null);
    clEnqueueWriteImage(
        queue,
        image,
        true,
        new long[3],
        new long[] {8, 2, 1},
        0,
        0,
        Pointer.to(new float[256]),
        0,
        null,
        null);
    clReleaseMemObject(image);

    assertThat(row("write").bytes()).isEqualTo(8 * 2 * 16);
    assertThat(flushed().memory().total().peakBytes()).isAtLeast(8 * 8 * 16);
  }

  @Test
  void waitingIsBlockedTimeWhicheverWayTheHostWaits() {
    kernel.setTurns(kernel.turnsFor(300));
    cl_event event = new cl_event();
    Map<String, Runnable> waits =
        Map.of(
            "finish", () -> clFinish(queue),
            "events", () -> clWaitForEvents(1, new cl_event[] {event}),
            "transfer",
                () ->
                    clEnqueueReadBuffer(
                        queue, buffer, true, 0, 4, Pointer.to(new int[1]), 0, null, null));

    waits.forEach(
        (name, wait) -> {
          timed(
              Profiler.timer(name),
              () -> {
                launch(queue, null, event);
                wait.run();
              });
          long kernelNanos = ownTime(event);
          assertWithMessage(name)
              .that(row(name).blockedNanos())
              .isWithin(kernelNanos / 5)
              .of(kernelNanos);
        });
  }

  @Test
  void aPauseBetweenCommandsIsIdleTime() throws InterruptedException {
    cl_event first = new cl_event();
    cl_event second = new cl_event();
    launch(queue, null, first);
    clFinish(queue);
    Thread.sleep(30);
    launch(queue, null, second);
    clFinish(queue);

    long gap = stamp(second, CL_PROFILING_COMMAND_START) - stamp(first, CL_PROFILING_COMMAND_END);
    DeviceUse device = flushed().devices().get(0);
    assertThat(device.idleOrUnobservedNanos()).isEqualTo(gap);
    assertThat(device.busyNanos()).isEqualTo(ownTime(first) + ownTime(second));
  }

  @Test
  void aSpanWithWorkThatWasNotSeenIsNoted() {
    kernel.setTurns(kernel.turnsFor(200));
    timed(Profiler.timer("library").withDeviceTime(), kernel::launch);
    timed(Profiler.timer("ours").withDeviceTime(), kernel::launchProfiled);

    assertThat(flushed().notes()).hasSize(1);
    assertThat(notes())
        .contains("Over half of the span of \"library\" is not in the commands seen inside it");
  }

  @Test
  void aForeignQueueWithoutProfilingIsCountedAndTimedOnlyIfTheDriverTells() {
    cl_command_queue foreign = newQueue(0);
    cl_event event = new cl_event();
    launch(foreign, null, event);
    clFinish(foreign);
    setExceptionsEnabled(false);
    boolean driverTells =
        clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, 8, Pointer.to(new long[1]), null)
            == CL_SUCCESS;
    clReleaseEvent(event);

    assertThat(row("kernel:spin").calls()).isEqualTo(1);
    assertThat(row("kernel:spin").has(Metric.DEVICE_BUSY)).isEqualTo(driverTells);
    assertThat(notes().contains("Create it with CL_QUEUE_PROFILING_ENABLE"))
        .isEqualTo(!driverTells);
  }

  @Test
  void aKernelThatTakesAReleasedOnesPlaceHasItsOwnName() {
    cl_program program = gpu.build("kernel void first() {} kernel void second() {}", "");
    for (String name : List.of("first", "second", "first")) {
      cl_kernel made = CL.clCreateKernel(program, name, null);
      clEnqueueNDRangeKernel(queue, made, 1, null, ONE_ITEM, null, 0, null, null);
      clFinish(queue);
      CL.clReleaseKernel(made);
    }

    assertThat(List.of(row("kernel:first").calls(), row("kernel:second").calls()))
        .containsExactly(2L, 1L)
        .inOrder();
  }

  @Test
  void aStalledDeviceFillsTheLimitWhileTheProgramGoesOn() {
    cl_event gate = newGate();
    launch(queue, gate, null);
    for (int i = 0; i < 65_600; i++) {
      clEnqueueFillBuffer(queue, buffer, Pointer.to(new int[1]), 4, 0, 4, 0, null, null);
    }
    assertThat(notes())
        .contains("already owed 65536 results, which is the limit. This happened 65 times.");
    clSetUserEventStatus(gate, CL_COMPLETE);

    assertThat(row("fill").calls()).isEqualTo(65_600);
    assertThat(row("fill").get(Metric.MISSED_COMMANDS)).isEqualTo(65);
  }

  @Test
  void aLaunchShapeIsOneThatTheDriverTakes() {
    cl_program program =
        gpu.build(
            "kernel void loose() {} kernel __attribute__((reqd_work_group_size(4, 2, 1))) void fixed() {}",
            "");
    cl_kernel any = gpu.kernel(program, "loose");
    cl_kernel fixed = gpu.kernel(program, "fixed");
    for (long[] range : new long[][] {{1}, {1001}, {33, 7}, {5, 6, 7}}) {
      LaunchShape shape = LaunchShape.of(any, queue, range);
      assertThat(
              clEnqueueNDRangeKernel(
                  queue,
                  any,
                  shape.dimensions(),
                  null,
                  shape.global(),
                  shape.local(),
                  0,
                  null,
                  null))
          .isEqualTo(CL_SUCCESS);
    }

    assertThat(LaunchShape.of(fixed, gpu.device(), 9, 9).toString())
        .isEqualTo("[12, 10] in groups of [4, 2]");
    assertThrows(IllegalArgumentException.class, () -> LaunchShape.of(fixed, queue, 9));
    assertThrows(IllegalArgumentException.class, () -> LaunchShape.of(any, queue, 0));
  }
}
