package dev.warptime.it;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.jocl.CL.CL_QUEUE_PROFILING_ENABLE;

import dev.warptime.examples.Gpu;
import dev.warptime.examples.SelfCheck;
import dev.warptime.opencl.OpenCL;
import java.util.Map;
import java.util.stream.IntStream;
import org.jocl.CL;
import org.jocl.cl_command_queue;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole programs on the real driver, each in a JVM of its own. */
@Tag("device")
@ExtendWith(NeedsOpenCL.class)
@SuppressWarnings("WarptimeUnrecordedCall") // Plain JOCL is used on purpose.
class DeviceProgramTest {

  /** Ends without closing its attachment or waiting for its work. */
  static final class Careless {
    private Careless() {}

    public static void main(String[] arguments) {
      Gpu gpu = Gpu.open().orElseThrow();
      cl_command_queue queue = gpu.newQueue(CL_QUEUE_PROFILING_ENABLE);
      OpenCL.attach("gpu", queue);
      Spinner spinner = new TimedSpinner(gpu, queue);
      switch (System.getProperty("leaves", "nothing")) {
        case "short" -> spinner.spanned(spinner.turnsFor(300), null);
        case "long" ->
            IntStream.range(0, 100).forEach(i -> spinner.spanned(Integer.MAX_VALUE, null));
        case "stalled" -> spinner.gated(CL.clCreateUserEvent(gpu.context(), null));
        case "released" -> {
          spinner.spanned(spinner.turnsFor(300), null);
          CL.clReleaseCommandQueue(queue);
        }
        default -> {
          System.out.print("attached ");
          System.out.flush();
          System.out.println(dividesByZeroSilently(arguments.length));
        }
      }
    }

    private static boolean dividesByZeroSilently(int zero) {
      try {
        return 1 / zero != Integer.MIN_VALUE;
      } catch (ArithmeticException e) {
        return false;
      }
    }
  }

  private static String reportAfterLeaving(String what) throws Exception {
    return Launch.of(Careless.class, "-Dleaves=" + what).run().assertSucceeded().err();
  }

  @ParameterizedTest
  @ValueSource(strings = {"short", "released"})
  void aKernelThatEndsSoonAfterExitIsInTheReport(String what) throws Exception {
    assertThat(reportAfterLeaving(what)).contains("Device span");
  }

  @ParameterizedTest
  @ValueSource(strings = {"long", "stalled"})
  void aKernelThatDoesNotEndHoldsUpNeitherExitNorReport(String what) throws Exception {
    String report = reportAfterLeaving(what);

    assertThat(report).contains("Call tree");
    assertThat(report)
        .contains("Work was still running on device \"gpu\" 3 s after the program ended");
  }

  @Test
  void attachWarnsExactlyWhenTheDriverHasBrokenDivisionByZero() throws Exception {
    Map<String, String> cures =
        Map.of(
            "NO_CURE",
            "",
            "POCL_SIGFPE_HANDLER",
            "0",
            "LD_PRELOAD",
            System.getProperty("java.home") + "/lib/libjsig.so");
    for (Map.Entry<String, String> cure : cures.entrySet()) {
      Launch.Result result =
          Launch.of(Careless.class, "-XX:+SuppressFatalErrorMessage")
              .with("POCL_SIGFPE_HANDLER", null)
              .with("LD_PRELOAD", null)
              .with(cure.getKey(), cure.getValue())
              .after("ulimit -c 0")
              .run();
      boolean isSound = result.status() == 0 && result.out().strip().equals("attached false");

      assertThat(result.out()).startsWith("attached");
      assertWithMessage("warned, with %s", cure)
          .that(result.err().contains("SIGFPE handler"))
          .isEqualTo(!isSound);
    }
  }

  @Test
  void theSelfCheckGivesAVerdictOnEachWay() throws Exception {
    String out = Launch.of(SelfCheck.class).run().out();

    assertThat(out)
        .containsMatch(
            "(?s)Sync: .*% +(works|disagrees).*Span: .*% +(works|disagrees).*Commands: .*% +(works|disagrees)");
    assertThat(out)
        .containsMatch(
            "(?s)Platform: .*Nested.*Back-to-back.*empty.*pause.*with flushes.*Kernel cycles.*Overhead");
    assertThat(out).doesNotContain("does not work");
    assertThat(out).doesNotContain("Note:");
  }
}
