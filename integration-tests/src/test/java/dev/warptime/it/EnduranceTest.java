package dev.warptime.it;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.warptime.opencl.ProfiledCL.*;

import dev.warptime.NamedTimer;
import dev.warptime.Profiler;
import dev.warptime.examples.Gpu;
import dev.warptime.examples.SpinKernel;
import dev.warptime.opencl.KernelTimer;
import dev.warptime.opencl.OpenCL;
import dev.warptime.profile.Metric;
import dev.warptime.profile.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.jocl.CL;
import org.jocl.cl_command_queue;
import org.jocl.cl_kernel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;

/** On the first driver only: Oclgrind is neither fast enough nor safe for two threads. */
@ExtendWith(NeedsOpenCL.class)
@EnabledOnOs(OS.LINUX)
@SuppressWarnings("WarptimeUnrecordedCall") // Plain JOCL is used on purpose.
class EnduranceTest {
  private static final int ROUNDS = 10;
  private static final int LAUNCHES_EACH = 50_000;

  /** Prints the heap in use and the resident size after each round, then the counts. */
  static final class Program {
    private Program() {}

    @SuppressWarnings("deprecation")
    public static void main(String[] arguments) throws Exception {
      Gpu gpu = Gpu.open().orElseThrow();
      List<cl_command_queue> queues =
          Stream.generate(() -> clCreateCommandQueue(gpu.context(), gpu.device(), 0, null))
              .limit(2)
              .toList();
      List<Callable<Object>> workers =
          queues.stream().map(queue -> worker(new SpinKernel(gpu, queue), queue)).toList();
      ExecutorService threads = Executors.newFixedThreadPool(2);
      for (int round = 0; round < ROUNDS; round++) {
        for (Future<Object> done : threads.invokeAll(workers)) {
          done.get();
        }
        System.gc();

        System.out.println(
            (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory())
                + " "
                + residentBytes());
      }
      threads.shutdown();
      Profiler.flush();
      Row row = Profiler.snapshot().row("kernel:spin");
      // On PoCL every event that is still held keeps a reference to its queue.
      gpu.close();
      Thread.sleep(200);
      System.out.println(
          row.calls()
              + " "
              + row.durations().count()
              + " "
              + queues.stream().map(DeviceFixture::references).toList());
    }

    private static Callable<Object> worker(SpinKernel kernel, cl_command_queue queue) {
      NamedTimer step = Profiler.timer("step");
      return Executors.callable(
          () -> {
            for (int i = 1; i <= LAUNCHES_EACH; i++) {
              ProfiledFixture.timed(step, kernel::launchProfiled);
              if (i % 1000 == 0) {
                clFinish(queue);
              }
            }
          });
    }
  }

  @Test
  void aMillionLaunchesFromTwoThreadsAreExactAndLeaveNothingBehind() throws Exception {
    List<String> lines = run(Program.class);

    assertThat(lines.get(ROUNDS)).isEqualTo("1000000 1000000 [2, 2]");
    long[] early = figures(lines.get(2));
    long[] late = figures(lines.get(ROUNDS - 1));
    // Over these 700,000 launches, one object each would be 11 MB, and one event each 200 MB.
    assertWithMessage("heap").that(late[0] - early[0]).isLessThan(3_000_000);
    assertWithMessage("resident size").that(late[1] - early[1]).isLessThan(30_000_000);
  }

  /**
   * Prints the number of threads and the resident size after each round, then the launches that
   * gave no cycles.
   */
  static final class CycleProgram {
    private CycleProgram() {}

    public static void main(String[] arguments) throws IOException {
      Gpu gpu = Gpu.open().orElseThrow();
      cl_command_queue queue = gpu.newQueue(CL_QUEUE_PROFILING_ENABLE);
      OpenCL.attach(queue);
      String source = "kernel void k(WARPTIME_COST c) { WARPTIME_START(c); WARPTIME_STOP(c, 0); }";
      cl_kernel kernel = gpu.kernel(gpu.build(KernelTimer.header(gpu.device()) + source, ""), "k");
      for (int launch = 1; launch <= 100_000; launch++) {
        ProfiledFixture.timed(
            Profiler.timer("step").withDeviceTime(),
            () -> {
              KernelTimer.bind(queue, kernel, 0, 1);
              CL.clEnqueueNDRangeKernel(
                  queue, kernel, 1, null, new long[] {1}, null, 0, null, null);
            });
        if (launch % 500 == 0) {
          CL.clFinish(queue);
        }
        if (launch % (100_000 / ROUNDS) == 0) {
          System.out.println(Thread.activeCount() + " " + residentBytes());
        }
      }
      Profiler.flush();
      Row row = Profiler.snapshot().row("step");
      System.out.println(row.calls() + " " + row.get(Metric.MISSED_CYCLES));
    }
  }

  private static long residentBytes() throws IOException {
    return 4096 * Long.parseLong(Files.readString(Path.of("/proc/self/statm")).split(" ", -1)[1]);
  }

  /** A fixed heap, touched at the start, leaves only native memory to move the resident size. */
  private static List<String> run(Class<?> program) throws Exception {
    return Launch.of(
            program, "-Xms96m", "-Xmx96m", "-XX:+AlwaysPreTouch", "-XX:TieredStopAtLevel=1")
        .run()
        .assertSucceeded()
        .out()
        .lines()
        .toList();
  }

  private static long[] figures(String line) {
    return Arrays.stream(line.split(" ")).mapToLong(Long::parseLong).toArray();
  }

  @Test
  void aHundredThousandTimedKernelsLeaveThreadsAndMemoryFlat() throws Exception {
    List<String> lines = run(CycleProgram.class);

    assertThat(lines.get(ROUNDS)).isEqualTo("100000 0");
    assertWithMessage("threads").that(figures(lines.get(ROUNDS - 1))[0]).isAtMost(10);
    // Over these 70,000 launches, one event each would be 20 MB.
    assertWithMessage("resident size")
        .that(figures(lines.get(ROUNDS - 1))[1] - figures(lines.get(2))[1])
        .isLessThan(10_000_000);
  }
}
