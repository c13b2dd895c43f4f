package dev.warptime.it;

import static com.google.common.truth.Truth.assertThat;
import static dev.warptime.opencl.ProfiledCL.*;

import dev.warptime.Profiler;
import dev.warptime.Scope;
import dev.warptime.annotation.Timed;
import dev.warptime.examples.Gpu;
import dev.warptime.examples.SpinKernel;
import dev.warptime.lwjgl.LwjglCL;
import dev.warptime.spi.Command;
import java.util.stream.IntStream;
import org.jocl.cl_command_queue;
import org.jocl.cl_event;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Failed commands, with and without the setting {@code check}, each in a JVM of its own. */
@Tag("device")
@ExtendWith(NeedsOpenCL.class)
class CheckTest {

  static class Failing {
    private final Gpu gpu = Gpu.open().orElseThrow();

    @SuppressWarnings("deprecation")
    private final cl_command_queue queue =
        clCreateCommandQueue(gpu.context(), gpu.device(), 0, null);

    private final SpinKernel kernel = new SpinKernel(gpu, queue);

    @Timed("sound")
    void sound() {
      kernel.launchProfiled();
    }

    @Timed("refused")
    void refused() {
      clEnqueueNDRangeKernel(
          queue, kernel.handle(), 4, null, new long[] {1, 1, 1, 1}, null, 0, null, null);
      sound();
    }

    @Timed(value = "aborted", sample = 1000)
    void aborted(boolean fails, boolean thenThrows) {
      cl_event gate = clCreateUserEvent(gpu.context(), null);
      clEnqueueNDRangeKernel(
          queue, kernel.handle(), 1, null, new long[] {1}, null, 1, new cl_event[] {gate}, null);
      clSetUserEventStatus(gate, fails ? CL_OUT_OF_RESOURCES : CL_COMPLETE);
      if (thenThrows) {
        throw new IllegalStateException("the program's own");
      }
    }

    void gated() {
      cl_event gate = clCreateUserEvent(gpu.context(), null);
      enqueueBehind(gate);
      clSetUserEventStatus(gate, CL_COMPLETE);
    }

    @Timed("gated")
    void enqueueBehind(cl_event gate) {
      clEnqueueNDRangeKernel(
          queue, kernel.handle(), 1, null, new long[] {1}, null, 1, new cl_event[] {gate}, null);
    }

    public static void main(String[] arguments) {
      Failing program = new TimedCheckTest_Failing();
      setExceptionsEnabled(false);
      program.sound();
      switch (System.getProperty("case")) {
        case "refused" -> program.refused();
        case "gated" -> program.gated();
        case "throws" -> program.aborted(true, true);
        default -> IntStream.range(0, 50).forEach(i -> program.aborted(i == 49, false));
      }
      System.out.println("went on");
    }
  }

  private static Launch.Result run(String which, boolean check) throws Exception {
    return Launch.of(Failing.class, "-Dcase=" + which, "-Dwarptime.check=" + check).run();
  }

  @ParameterizedTest
  @CsvSource({"refused, CL_INVALID_WORK_DIMENSION", "aborted, CL_\\w+"})
  void checkNamesTheMethodItsPositionTheCommandAndTheError(String method, String error)
      throws Exception {
    Launch.Result result = run(method, true);

    assertThat(result.out()).doesNotContain("went on");
    assertThat(result.err())
        .containsMatch(
            ("DeviceException: Timer \"%1$s\", called at \\S+Failing\\.\\S+\\(CheckTest.java:\\d+\\): command \"kernel:spin\","
                    + " enqueued at \\S+Failing\\.%1$s\\(CheckTest.java:\\d+\\), failed with %2$s")
                .formatted(method, error));
  }

  @Test
  void checkNeverReplacesTheProgramsOwnException() throws Exception {
    Launch.Result result = run("throws", true);

    assertThat(result.err()).contains("IllegalStateException: the program's own");
    assertThat(result.err()).doesNotContain("DeviceException");
  }

  @Test
  void checkDoesNotWaitBehindAUserEvent() throws Exception {
    assertThat(run("gated", true).assertSucceeded().err()).contains("gated [not synchronised]");
  }

  @Test
  void withoutCheckAFailureIsCountedAndNoted() throws Exception {
    Launch.Result result = run("aborted", false).assertSucceeded();

    assertThat(result.out()).contains("went on");
    assertThat(result.err()).containsMatch("(?m)^kernel:spin +51 +[1-9]\\d* ");
    assertThat(result.err()).contains("Command \"kernel:spin\" failed with CL_");
  }

  static class Task {}

  /** A program's own class, though it is named as a wrapper would be. */
  static final class TimedTask extends Task {
    public static void main(String[] arguments) {
      Lwjgl.findLibrary();
      long queue = Gpu.open().orElseThrow().newQueue(0).getNativePointer();
      Scope scope = Profiler.timer("task").open();
      LwjglCL.enqueue(queue, new Command("read", 4), event -> CL_OUT_OF_RESOURCES);
      scope.close();
    }
  }

  @Test
  void checkBlamesTheProgramsOwnCodeWhateverItsNameAndBinding() throws Exception {
    Launch.Result result = Launch.of(TimedTask.class, "-Dwarptime.check=true").run();

    assertThat(result.err())
        .containsMatch("called at \\S+TimedTask.main.*enqueued at \\S+TimedTask.main");
  }
}
