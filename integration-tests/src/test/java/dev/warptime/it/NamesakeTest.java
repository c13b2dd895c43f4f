package dev.warptime.it;

import static com.google.common.truth.Truth.assertThat;

import dev.warptime.Profiler;
import dev.warptime.examples.Gpu;
import dev.warptime.examples.SpinKernel;
import dev.warptime.opencl.ProfiledCL;
import java.util.List;
import org.jocl.CL;
import org.jocl.cl_device_id;
import org.jocl.cl_kernel;
import org.junit.jupiter.api.Test;

/** Kernels and devices that share a name. */
class NamesakeTest extends ProfiledFixture {
  private void launch(String body, String options) {
    cl_kernel run =
        gpu.kernel(
            gpu.build("kernel void run(global float* x) { " + body + " }", options), "run", buffer);
    ProfiledCL.clEnqueueNDRangeKernel(queue, run, 1, null, ONE_ITEM, null, 0, null, null);
  }

  @Test
  void differentKernelsGetARowEachAndTheSameSourceRebuiltKeepsItsOwn() {
    launch("x[0] = N;", "-DN=1");
    launch("x[1] = N;", "-DN=1");
    launch("x[0] = N;", "-DN=2");
    launch("x[0] = N;", "-DN=1");

    assertThat(flushed().commands().stream().map(row -> row.name() + " " + row.calls()))
        .containsExactly("kernel:run 2", "kernel:run #2 1", "kernel:run #3 1");
  }

  /** Uses only the last device. */
  static final class Program {
    private Program() {}

    public static void main(String[] arguments) {
      List<cl_device_id> devices = Gpu.devices(CL.CL_DEVICE_TYPE_ALL);
      Gpu gpu = new Gpu(devices.get(devices.size() - 1));
      new SpinKernel(gpu, gpu.newQueue(CL.CL_QUEUE_PROFILING_ENABLE)).launchProfiled();
      Profiler.flush();
      System.out.print(devices.size() + " " + Profiler.snapshot().devices().get(0).name());
    }
  }

  @Test
  void aTwinDeviceGoesByItsPlaceInTheDriversList() throws Exception {
    String out =
        Launch.of(Program.class)
            .with("POCL_DEVICES", "pthread pthread")
            .run()
            .assertSucceeded()
            .out();

    assertThat(out).matches("1 [^#]+|2 .+ #2");
  }
}
