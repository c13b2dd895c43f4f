package dev.warptime.it;

import static com.google.common.truth.Truth.assertThat;

import dev.warptime.Profiler;
import dev.warptime.examples.Gpu;
import dev.warptime.opencl.KernelTimer;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.jocl.CL;
import org.jocl.cl_command_queue;
import org.jocl.cl_kernel;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What kernel timers ask of the driver, by JOCL's own log of its calls. */
@ExtendWith(NeedsOpenCL.class)
@SuppressWarnings("WarptimeUnrecordedCall") // Plain JOCL is used on purpose.
class KernelTimerCallsTest {
  private static final String SOURCE =
      "kernel void k(WARPTIME_COST cost) { WARPTIME_START(cost); WARPTIME_STOP(cost, 0); }";

  static class Program {
    public static void main(String[] arguments) {
      Gpu gpu = Gpu.open().orElseThrow();
      cl_command_queue queue = gpu.newQueue(0);
      cl_kernel kernel = gpu.kernel(gpu.build(KernelTimer.header(gpu.device()) + SOURCE, ""), "k");
      CL.setLogLevel(CL.LogLevel.LOG_TRACE);
      String unused = KernelTimer.header(gpu.device());
      for (int i = 0; i < 3; i++) {
        new TimedKernelTimerTest_Launcher()
            .timed(
                0,
                () -> {
                  KernelTimer.bind(queue, kernel, 0, 1);
                  CL.clEnqueueNDRangeKernel(
                      queue, kernel, 1, null, new long[] {1}, null, 0, null, null);
                });
        // The first two are dropped while their copies may be under way.
        if (i < 2) {
          Profiler.reset();
        }
      }
      Profiler.flush();
      CL.clFinish(queue);
    }
  }

  private static List<String> calls(boolean enabled) throws Exception {
    Launch.Result result =
        Launch.of(Program.class, "-Dwarptime.report=none", "-Dwarptime.enabled=" + enabled)
            .run()
            .assertSucceeded();
    return Pattern.compile("Executing (cl\\w+)")
        .matcher(result.out() + result.err())
        .results()
        .map(match -> match.group(1))
        .toList();
  }

  @Test
  void withProfilingOffTheyOnlySetTheArgument() throws Exception {
    String set = "clSetKernelArg";
    String launch = "clEnqueueNDRangeKernel";

    assertThat(calls(false))
        .containsExactly(set, launch, set, launch, set, launch, "clFinish")
        .inOrder();
  }

  @Test
  void theyReadIntoNoOrdinaryMemoryAndUndoAllThatTheyDo() throws Exception {
    try (Gpu gpu = Gpu.open().orElseThrow()) {
      Assumptions.assumeTrue(KernelTimer.header(gpu.device()).contains("WARPTIME_CLOCK"));
    }
    List<String> calls = calls(true);

    assertThat(calls).contains("clEnqueueMapBuffer");
    assertThat(calls).doesNotContain("clEnqueueReadBuffer");
    assertAsMany(calls, "clEnqueueMapBuffer", "clEnqueueUnmapMemObject");
    assertAsMany(calls, "clCreateBuffer", "clReleaseMemObject");
    assertAsMany(calls, "clRetainKernel", "clReleaseKernel");
    assertAsMany(calls, "clRetainCommandQueue", "clReleaseCommandQueue");
  }

  private static void assertAsMany(List<String> calls, String doing, String undoing) {
    assertThat(calls.stream().filter(undoing::equals)).hasSize(Collections.frequency(calls, doing));
  }
}
