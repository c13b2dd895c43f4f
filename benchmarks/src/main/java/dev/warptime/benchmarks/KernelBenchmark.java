package dev.warptime.benchmarks;

import static dev.warptime.benchmarks.Scores.format;

import dev.warptime.Attachment;
import dev.warptime.Profiler;
import dev.warptime.annotation.CostSlot;
import dev.warptime.annotation.KernelTimed;
import dev.warptime.examples.Gpu;
import dev.warptime.internal.text.Grid;
import dev.warptime.opencl.KernelTimer;
import dev.warptime.opencl.OpenCL;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jocl.CL;
import org.jocl.cl_command_queue;
import org.jocl.cl_kernel;

/** The accuracy and the overhead of the timer inside kernels. */
@SuppressWarnings("WarptimeUnrecordedCall") // Only the kernel timer is measured.
final class KernelBenchmark {
  private static final int SLOTS = 16;
  private static final int LAUNCHES = 9;
  private static final int ROUNDS = 41;

  private static final String SOURCE =
      """
      kernel void work(global float* x, WARPTIME_COST cost) {
        WARPTIME_START(cost);
        uint i = get_global_id(0);
        uint box = BOX;
        float v = x[i] + 1;
        for (int turn = 0; turn < TURNS; turn++) v = v * 0.999f + 1;
        x[i] = v;
        WARPTIME_STOP(cost, SLOT);
      }
      """;

  private static final String NO_TIMER =
      "#define WARPTIME_COST global uint*\n#define WARPTIME_START(c)\n#define WARPTIME_STOP(c, s)\n";

  /** WarpX's way, on Warptime's clock: every work-item adds its time with one atomic. */
  private static final String ONE_ATOMIC_EACH =
      """
      #pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
      #undef WARPTIME_START
      #undef WARPTIME_STOP
      #define WARPTIME_START(c) ulong began = WARPTIME_CLOCK(true)
      #define WARPTIME_STOP(c, s) atom_add((global ulong*) c + (s), WARPTIME_CLOCK(true) - began)
      """;

  static class Launcher {
    @KernelTimed("work")
    void timed(cl_command_queue queue, cl_kernel kernel, @CostSlot int box, int slots, int items) {
      KernelTimer.bind(queue, kernel, 1, slots);
      launch(queue, kernel, box * items, items);
    }

    static void launch(cl_command_queue queue, cl_kernel kernel, int first, int items) {
      CL.clEnqueueNDRangeKernel(
          queue, kernel, 1, new long[] {first}, new long[] {items}, new long[] {64}, 0, null, null);
    }
  }

  private final Gpu gpu;
  private final cl_command_queue queue;
  private final Launcher launcher = new TimedKernelBenchmark_Launcher();

  private KernelBenchmark(Gpu gpu) {
    this.gpu = gpu;
    queue = gpu.newQueue(CL.CL_QUEUE_PROFILING_ENABLE);
  }

  static void report() {
    try (Gpu gpu = Gpu.open().orElseThrow(() -> new IllegalStateException("No OpenCL platform"))) {
      KernelBenchmark benchmark = new KernelBenchmark(gpu);
      Attachment device = OpenCL.attach(benchmark.queue);
      benchmark.reportAccuracy();
      System.out.println();
      benchmark.reportOverhead();
      device.close();
      CL.clReleaseCommandQueue(benchmark.queue);
    }
  }

  private cl_kernel build(String header, int items, String box, String turns, String slot) {
    String definitions =
        "#define BOX (%s)\n#define TURNS (%s)\n#define SLOT (%s)\n".formatted(box, turns, slot);
    return gpu.kernel(
        gpu.build(header + definitions + SOURCE, ""),
        "work",
        gpu.buffer(new float[items]),
        gpu.buffer(new float[2 * SLOTS]));
  }

  private void reportAccuracy() {
    Grid grid =
        new Grid(
            "Worst error of a slot's share, %",
            List.of("a launch a box", "contiguous", "interleaved"));
    String header = KernelTimer.header(gpu.device());
    String turns = "256 * (box + 1)";
    for (int each : new int[] {256, 4096, 16_384}) {
      int items = SLOTS * each;
      cl_kernel perBox = build(header, items, "i / " + each, turns, "0");
      cl_kernel contiguous = build(header, items, "i / " + each, turns, "box");
      cl_kernel interleaved = build(header, items, "i % " + SLOTS, turns, "box");
      grid.add(
          0,
          format(each, 0) + " items a slot",
          List.of(
              worstError(
                  () ->
                      IntStream.range(0, SLOTS)
                          .forEach(box -> launcher.timed(queue, perBox, box, 1, each))),
              worstError(() -> launcher.timed(queue, contiguous, 0, SLOTS, items)),
              worstError(() -> launcher.timed(queue, interleaved, 0, SLOTS, items))));
    }
    grid.render().forEach(System.out::println);
  }

  /** Slot n does n + 1 parts of the work. */
  private static String worstError(Runnable step) {
    List<long[]> launches = new ArrayList<>();
    for (int i = -LAUNCHES; i < LAUNCHES; i++) {
      Profiler.reset();
      step.run();
      Profiler.flush();
      launches.add(Profiler.snapshot().costs("work").toArray());
    }
    // The first half warms up the JIT, whose threads would interrupt the kernels.
    launches.subList(0, LAUNCHES).clear();
    double worst = 0;
    for (int slot : IntStream.range(0, SLOTS).toArray()) {
      double share =
          Scores.median(
              launches.stream()
                  .map(costs -> (double) costs[slot] / Arrays.stream(costs).sum())
                  .toList());
      worst = Math.max(worst, Math.abs(share / ((slot + 1) / (SLOTS * (SLOTS + 1) / 2.0)) - 1));
    }
    return format(100 * worst, 1);
  }

  private void reportOverhead() {
    Grid grid =
        new Grid(
            "Overhead",
            List.of(
                "ns an item untimed",
                "off, %",
                "sampled, %",
                "one atomic each, %",
                "sampled / atomic"));
    addOverhead(grid, "Trivial kernel, 16 slots", 1 << 20, 0, SLOTS);
    addOverhead(grid, "Trivial kernel, 1 slot", 1 << 20, 0, 1);
    addOverhead(grid, "1,000 iterations, 16 slots", 1 << 16, 1000, SLOTS);
    addOverhead(grid, "1,000 iterations, small", 1 << 13, 1000, 1);
    grid.render().forEach(System.out::println);
  }

  private void addOverhead(Grid grid, String name, int items, int turns, int slots) {
    Function<String, cl_kernel> build =
        header -> build(header, items, "i / " + items / slots, String.valueOf(turns), "box");
    Profiler.setEnabled(false);
    cl_kernel off = build.apply(KernelTimer.header(gpu.device()));
    Profiler.setEnabled(true);
    cl_kernel untimed = build.apply(NO_TIMER);
    cl_kernel sampled = build.apply(KernelTimer.header(gpu.device()));
    cl_kernel atomic = build.apply(KernelTimer.header(gpu.device()) + ONE_ATOMIC_EACH);
    List<Runnable> ways =
        List.of(
            () -> Launcher.launch(queue, untimed, 0, items),
            () -> Launcher.launch(queue, off, 0, items),
            () -> launcher.timed(queue, sampled, 0, slots, items),
            () -> Launcher.launch(queue, atomic, 0, items));

    List<double[]> rounds =
        Stream.generate(() -> ways.stream().mapToDouble(this::nanos).toArray())
            .limit(ROUNDS)
            .toList();
    double base = Scores.median(rounds.stream().map(round -> round[0]).toList());
    IntToDoubleFunction added =
        way ->
            100
                * Scores.median(rounds.stream().map(round -> round[way] - round[0]).toList())
                / base;
    grid.add(
        0,
        name,
        List.of(
            format(base / items, 2),
            format(added.applyAsDouble(1), 1),
            format(added.applyAsDouble(2), 1),
            format(added.applyAsDouble(3), 1),
            format(added.applyAsDouble(2) / added.applyAsDouble(3), 3)));
  }

  private double nanos(Runnable way) {
    long start = System.nanoTime();
    way.run();
    CL.clFinish(queue);
    return (double) (System.nanoTime() - start);
  }
}
