package dev.warptime.examples;

import dev.warptime.Attachment;
import dev.warptime.Profiler;
import dev.warptime.Scope;
import dev.warptime.internal.text.Grid;
import dev.warptime.internal.text.TerminalText;
import dev.warptime.internal.text.Units;
import dev.warptime.opencl.OpenCL;
import dev.warptime.profile.Metric;
import dev.warptime.profile.Profile;
import dev.warptime.profile.Row;
import java.util.List;
import org.jocl.CL;
import org.jocl.CLException;
import org.jocl.cl_command_queue;
import org.jocl.cl_device_id;

/**
 * Times one kernel in each of Warptime's ways, on every OpenCL device, and prints which ways work
 * and how well they agree with the host's clock. The exit status is 0 only if all do.
 */
@SuppressWarnings("try")
public final class SelfCheck {
  private static final int LAUNCHES = 5;
  private static final int KERNEL_MILLIS = 100;
  private static final double TOLERANCE = 0.05;

  private record Way(String title, String row, Metric metric) {}

  private static final List<Way> WAYS =
      List.of(
          new Way("Sync: @Timed(sync = true)", "sync", Metric.INCLUSIVE),
          new Way("Span: @KernelTimed", "span", Metric.DEVICE_SPAN),
          new Way("Commands: ProfiledCL", "span", Metric.DEVICE_BUSY));

  private SelfCheck() {}

  /** Checks every device. */
  public static void main(String[] arguments) {
    System.setProperty("warptime.report", "none");
    List<cl_device_id> devices = Gpu.devices(CL.CL_DEVICE_TYPE_ALL);
    boolean allWork = !devices.isEmpty();
    if (devices.isEmpty()) {
      System.out.println("No OpenCL device was found. Is a driver installed?");
    }
    for (cl_device_id device : devices) {
      try (Gpu gpu = new Gpu(device)) {
        allWork &= check(gpu);
      } catch (CLException e) {
        System.out.println(device + " could not run the kernel: " + e.getMessage());
        allWork = false;
      }
    }
    System.exit(allWork ? 0 : 1);
  }

  private static boolean check(Gpu gpu) {
    cl_command_queue queue = gpu.newQueue(CL.CL_QUEUE_PROFILING_ENABLE);
    SpinKernel kernel = new SpinKernel(gpu, queue);
    kernel.setTurns(kernel.turnsFor(KERNEL_MILLIS));
    long hostNanos = 0;
    try (Attachment device = OpenCL.attach(queue)) {
      System.out.println(TerminalText.escape(device.name()));
      // The first round loads classes, and has Warptime probe the driver.
      launchAllWays(kernel, queue);
      Profiler.flush();
      Profiler.reset();
      for (int i = 0; i < LAUNCHES; i++) {
        hostNanos += launchAllWays(kernel, queue);
        Profiler.flush();
      }
    }
    CL.clReleaseCommandQueue(queue);
    return report(Profiler.snapshot(), hostNanos);
  }

  /**
   * The ways are nested, so that they all time the very same launch. Returns its time on the host.
   */
  private static long launchAllWays(SpinKernel kernel, cl_command_queue queue) {
    long start = System.nanoTime();
    try (Scope sync = Profiler.timer("sync").withSync().open();
        Scope span = Profiler.timer("span").withDeviceTime().open()) {
      kernel.launchProfiled();
    }
    CL.clFinish(queue);
    return System.nanoTime() - start;
  }

  private static boolean report(Profile profile, long hostNanos) {
    Grid grid = new Grid("Way of timing", List.of("Time", "Of the host's", "Verdict"));
    grid.add(0, "The host's clock, around a wait", List.of(Units.duration(hostNanos), "", ""));
    boolean allWork = true;
    for (Way way : WAYS) {
      Row row = profile.row(way.row);
      long nanos = row.get(way.metric);
      boolean agrees =
          !row.estimated(way.metric) && Math.abs(nanos - hostNanos) <= TOLERANCE * hostNanos;
      allWork &= agrees;
      grid.add(
          0,
          way.title,
          row.has(way.metric)
              ? List.of(
                  Units.duration(nanos),
                  Units.percent(nanos, hostNanos),
                  agrees ? "works" : "disagrees")
              : List.of("-", "-", "does not work"));
    }
    grid.render().forEach(System.out::println);
    profile.notes().forEach(note -> System.out.println("Note: " + TerminalText.escape(note)));
    System.out.println();
    return allWork;
  }
}
