package dev.warptime.benchmarks;

import static dev.warptime.benchmarks.Scores.format;

import dev.warptime.Attachment;
import dev.warptime.Profiler;
import dev.warptime.annotation.KernelTimed;
import dev.warptime.annotation.Timed;
import dev.warptime.examples.Gpu;
import dev.warptime.examples.SpinKernel;
import dev.warptime.internal.text.Grid;
import dev.warptime.opencl.OpenCL;
import dev.warptime.opencl.ProfiledCL;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_command_queue;
import org.jocl.cl_event;
import org.jocl.cl_mem;
import org.jspecify.annotations.Nullable;

/**
 * What each way of getting device time adds to a command. A batch of commands is timed to its end,
 * with every result collected. The ways take turns, so that slow spells fall on all alike.
 */
@SuppressWarnings("WarptimeUnrecordedCall") // The baseline is plain JOCL.
final class DeviceBenchmark {
  private static final int WARM_UP_ROUNDS = 5;
  private static final int ROUNDS = 41;
  private static final String UNTIMED = "no timing";
  private static final String FINISH = "clFinish before and after";

  /** One command, through plain JOCL with or without an event, and through ProfiledCL. */
  private record Workload(
      String name,
      int batch,
      boolean blocks,
      Consumer<@Nullable cl_event> plain,
      Runnable profiled) {}

  static class Launcher {
    @KernelTimed
    void spanned(Consumer<@Nullable cl_event> command) {
      command.accept(null);
    }

    @Timed
    void timed(Runnable command) {
      command.run();
    }
  }

  private final cl_command_queue queue;
  private final Launcher launcher = new TimedDeviceBenchmark_Launcher();

  private DeviceBenchmark(cl_command_queue queue) {
    this.queue = queue;
  }

  @SuppressWarnings("try")
  static void report() {
    try (Gpu gpu = Gpu.open().orElseThrow(() -> new IllegalStateException("No OpenCL platform"))) {
      cl_command_queue queue = gpu.newQueue(CL.CL_QUEUE_PROFILING_ENABLE);
      try (Attachment device = OpenCL.attach(queue)) {
        System.out.println(device.name());
        DeviceBenchmark benchmark = new DeviceBenchmark(queue);
        benchmark.compare(benchmark.kernel(gpu, "Tiny kernel", 0, 4_000));
        benchmark.compare(benchmark.kernel(gpu, "Kernel of 1 ms", 1, 50));
        benchmark.compare(benchmark.copy(gpu, "Copy of 64 B", 64, 4_000));
        benchmark.compare(benchmark.read(gpu, "Blocking read of 64 B", 64, 1_000));
        benchmark.compare(benchmark.read(gpu, "Blocking read of 16 MB", 16_000_000, 20));
      }
      CL.clReleaseCommandQueue(queue);
    }
  }

  private Workload kernel(Gpu gpu, String name, int millis, int batch) {
    SpinKernel kernel = new SpinKernel(gpu, queue);
    kernel.setTurns(kernel.turnsFor(millis));
    long[] items = {1};
    return new Workload(
        name,
        batch,
        /* blocks= */ false,
        event ->
            CL.clEnqueueNDRangeKernel(queue, kernel.handle(), 1, null, items, null, 0, null, event),
        kernel::launchProfiled);
  }

  private Workload copy(Gpu gpu, String name, int bytes, int batch) {
    cl_mem from = gpu.buffer(new float[bytes / Float.BYTES]);
    cl_mem to = gpu.buffer(new float[bytes / Float.BYTES]);
    return new Workload(
        name,
        batch,
        /* blocks= */ false,
        event -> CL.clEnqueueCopyBuffer(queue, from, to, 0, 0, bytes, 0, null, event),
        () -> ProfiledCL.clEnqueueCopyBuffer(queue, from, to, 0, 0, bytes, 0, null, null));
  }

  private Workload read(Gpu gpu, String name, int bytes, int batch) {
    float[] values = new float[bytes / Float.BYTES];
    cl_mem from = gpu.buffer(values);
    Pointer to = Pointer.to(values);
    return new Workload(
        name,
        batch,
        /* blocks= */ true,
        event -> CL.clEnqueueReadBuffer(queue, from, true, 0, bytes, to, 0, null, event),
        () -> ProfiledCL.clEnqueueReadBuffer(queue, from, true, 0, bytes, to, 0, null, null));
  }

  private void compare(Workload workload) {
    Map<String, Runnable> ways = new LinkedHashMap<>();
    ways.put(UNTIMED, () -> workload.plain.accept(null));
    ways.put(FINISH, () -> finishAround(workload));
    ways.put("wait for each event", () -> waitForEvent(workload));
    ways.put("ProfiledCL in a @Timed method", () -> launcher.timed(workload.profiled));
    ways.put("@KernelTimed span", () -> launcher.spanned(workload.plain));

    Map<String, List<Double>> added = new HashMap<>();
    List<Double> untimed = new ArrayList<>();
    for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
      Map<String, Double> micros = new HashMap<>();
      ways.forEach((name, way) -> micros.put(name, microsEach(way, workload.batch)));
      double base = Objects.requireNonNull(micros.get(UNTIMED));
      if (round >= 0) {
        untimed.add(base);
        micros.forEach(
            (name, each) -> added.computeIfAbsent(name, n -> new ArrayList<>()).add(each - base));
      }
    }
    print(
        workload,
        ways.keySet(),
        Scores.median(untimed),
        name -> Scores.median(Objects.requireNonNull(added.get(name))));
  }

  private static void print(
      Workload workload, Set<String> ways, double untimed, ToDoubleFunction<String> added) {
    Grid grid =
        new Grid(
            workload.name + ": " + format(untimed, 1) + " us untimed",
            List.of("us added", "% added", "x clFinish's"));
    for (String way : ways) {
      double micros = added.applyAsDouble(way);
      if (!way.equals(UNTIMED)) {
        grid.add(
            0,
            way,
            List.of(
                format(micros, 1),
                format(100 * micros / untimed, 1),
                workload.blocks ? "-" : format(micros / added.applyAsDouble(FINISH), 3)));
      }
    }
    System.out.println();
    grid.render().forEach(System.out::println);
  }

  private double microsEach(Runnable way, int batch) {
    long start = System.nanoTime();
    for (int i = 0; i < batch; i++) {
      way.run();
    }
    CL.clFinish(queue);
    Profiler.flush();
    return (System.nanoTime() - start) / 1e3 / batch;
  }

  /** WarpX's method. */
  private void finishAround(Workload workload) {
    CL.clFinish(queue);
    workload.plain.accept(null);
    CL.clFinish(queue);
  }

  /** TornadoVM's method. */
  private static void waitForEvent(Workload workload) {
    cl_event event = new cl_event();
    workload.plain.accept(event);
    CL.clWaitForEvents(1, new cl_event[] {event});
    for (int stamp : new int[] {CL.CL_PROFILING_COMMAND_START, CL.CL_PROFILING_COMMAND_END}) {
      CL.clGetEventProfilingInfo(event, stamp, Sizeof.cl_ulong, Pointer.to(new long[1]), null);
    }
    CL.clReleaseEvent(event);
  }
}
