package dev.warptime.examples.pic;

import dev.warptime.Profiler;
import dev.warptime.annotation.CostSlot;
import dev.warptime.annotation.KernelTimed;
import dev.warptime.balance.Assignment;
import dev.warptime.balance.LoadBalancer;
import dev.warptime.examples.Gpu;
import dev.warptime.opencl.KernelTimer;
import dev.warptime.profile.Profile;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jocl.CL;
import org.jocl.cl_command_queue;
import org.jocl.cl_device_id;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;

/**
 * Measures what each of the demo's boxes costs, spreads them over two devices, and measures again.
 */
@SuppressWarnings("WarptimeUnrecordedCall") // Costs come from the kernel timer.
public final class Rebalance {
  private static final int STEPS = 9;

  /** One device, with its own copy of the particles. */
  static class Worker implements AutoCloseable {
    private final Plasma plasma;
    private final Gpu gpu;
    private final cl_command_queue queue;
    private final cl_kernel kernel;

    Worker(Plasma plasma, cl_device_id device) {
      this.plasma = plasma;
      gpu = new Gpu(device);
      queue = gpu.newQueue(CL.CL_QUEUE_PROFILING_ENABLE);
      cl_mem potential = gpu.buffer(new float[Plasma.CELLS * Plasma.CELLS]);
      kernel =
          gpu.kernel(
              DeviceSimulation.build(gpu), "timed_push", gpu.buffer(plasma.particles()), potential);
    }

    @KernelTimed("push")
    void push(cl_command_queue queue, @CostSlot int box) {
      KernelTimer.bind(queue, kernel, 2, 1);
      CL.clEnqueueNDRangeKernel(
          queue,
          kernel,
          1,
          new long[] {plasma.start(box)},
          new long[] {plasma.count(box)},
          null,
          0,
          null,
          null);
    }

    @Override
    public void close() {
      CL.clReleaseCommandQueue(queue);
      gpu.close();
    }
  }

  private Rebalance() {}

  /** Uses the first two devices. With only one, both workers share it. */
  public static void main(String[] arguments) {
    List<cl_device_id> devices = Gpu.devices(CL.CL_DEVICE_TYPE_ALL);
    if (devices.isEmpty()) {
      System.out.println("No OpenCL platform was found.");
      return;
    }
    System.out.println(
        Plasma.BOXES
            + " uneven boxes on "
            + (devices.size() > 1 ? "two devices" : "two queues of the one device"));
    Plasma plasma = new Plasma();
    try (Worker first = new TimedRebalance_Worker(plasma, devices.get(0));
        Worker second = new TimedRebalance_Worker(plasma, devices.get(1 % devices.size()))) {
      rebalance(List.of(first, second));
    }
  }

  private static void rebalance(List<Worker> workers) {
    int[] halves =
        IntStream.range(0, Plasma.BOXES).map(box -> box * workers.size() / Plasma.BOXES).toArray();
    Assignment current = Assignment.of(new long[Plasma.BOXES], workers.size(), halves);
    long[] costs = measure(workers, current);
    current = current.withCosts(costs);
    print("Before, measured", current);

    Assignment proposed = LoadBalancer.rebalance(current);
    print("Plan", proposed);
    if (LoadBalancer.shouldRebalance(current, proposed)) {
      print("After, measured", proposed.withCosts(measure(workers, proposed)));
    } else {
      System.out.println("That gain is too small to be worth moving boxes for.");
    }
  }

  /** Returns each box's median cost over some steps, since any one launch may be interrupted. */
  private static long[] measure(List<Worker> workers, Assignment assignment) {
    List<long[]> steps = new ArrayList<>();
    for (int step = 0; step < STEPS; step++) {
      Profile before = Profiler.snapshot();
      for (int box = 0; box < Plasma.BOXES; box++) {
        Worker worker = workers.get(assignment.workerOf(box));
        worker.push(worker.queue, box);
      }
      Profiler.flush();
      steps.add(Profiler.snapshot().since(before).costs("push").toArray(Plasma.BOXES));
    }
    return IntStream.range(0, Plasma.BOXES)
        .mapToLong(
            box -> steps.stream().mapToLong(costs -> costs[box]).sorted().toArray()[STEPS / 2])
        .toArray();
  }

  private static void print(String stage, Assignment assignment) {
    System.out.printf(
        Locale.ROOT,
        "%-17s efficiency %.2f with the boxes on %s%n",
        stage + ":",
        assignment.efficiency(),
        assignment);
  }
}
