package dev.warptime.it;

import static com.google.common.truth.Truth.assertThat;
import static dev.warptime.opencl.ProfiledCL.CL_MAP_READ;
import static dev.warptime.opencl.ProfiledCL.CL_QUEUE_PROFILING_ENABLE;
import static dev.warptime.opencl.ProfiledCL.CL_QUEUE_PROPERTIES;
import static dev.warptime.opencl.ProfiledCL.CL_QUEUE_REFERENCE_COUNT;
import static dev.warptime.opencl.ProfiledCL.clCreateCommandQueueWithProperties;
import static dev.warptime.opencl.ProfiledCL.clEnqueueMapBuffer;
import static dev.warptime.opencl.ProfiledCL.clEnqueueNDRangeKernel;
import static dev.warptime.opencl.ProfiledCL.clEnqueueUnmapMemObject;
import static dev.warptime.opencl.ProfiledCL.clEnqueueWriteBuffer;
import static dev.warptime.opencl.ProfiledCL.clFinish;
import static dev.warptime.opencl.ProfiledCL.clGetCommandQueueInfo;
import static dev.warptime.opencl.ProfiledCL.clReleaseCommandQueue;
import static dev.warptime.opencl.ProfiledCL.stringFor_cl_gl_platform_info;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.warptime.Attachment;
import dev.warptime.Profiler;
import dev.warptime.annotation.KernelTimed;
import dev.warptime.annotation.Timed;
import dev.warptime.examples.Gpu;
import dev.warptime.opencl.KernelTimer;
import dev.warptime.opencl.LaunchShape;
import dev.warptime.opencl.OpenCL;
import dev.warptime.profile.Metric;
import dev.warptime.profile.Profile;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_command_queue;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;
import org.jocl.cl_queue_properties;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whole programs on each JOCL in target/old-jocl. The build puts 2.0.0 there, as JOCLBlast has. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
@ExtendWith(NeedsOpenCL.class)
class OldJoclTest {
  private static final int WRITES = 2000;
  private static final String SOURCE =
      """
      kernel void work(global float* x, WARPTIME_COST cost) {
        WARPTIME_START(cost);
        float v = 0;
        for (int turn = 0; turn < 100000; turn++) v = v * 0.999f + 1;
        x[get_global_id(0)] = v;
        WARPTIME_STOP(cost, 0);
      }
      """;

  @TempDir Path libraries;

  static class Solver {
    @Timed(value = "sync", sync = true)
    void sync(cl_command_queue queue, Runnable body) {
      body.run();
    }

    @KernelTimed("kernel")
    void kernel(Runnable body) {
      body.run();
    }
  }

  static class EveryWay {
    public static void main(String[] arguments) {
      Gpu gpu = Gpu.open().orElseThrow();
      String header = KernelTimer.header(gpu.device());
      cl_mem buffer = gpu.buffer(new float[64]);
      cl_kernel kernel = gpu.kernel(gpu.build(header + SOURCE, ""), "work", buffer);
      cl_command_queue queue = gpu.newQueue(CL_QUEUE_PROFILING_ENABLE);
      LaunchShape shape = LaunchShape.of(kernel, queue, 1);
      Runnable launch =
          () -> {
            KernelTimer.bind(queue, kernel, 1, 1);
            clEnqueueNDRangeKernel(
                queue, kernel, 1, null, shape.global(), shape.local(), 0, null, null);
          };
      Solver solver = new TimedOldJoclTest_Solver();
      solver.sync(queue, launch);
      Attachment attachment = OpenCL.attach(queue);
      solver.kernel(launch);
      attachment.close();
      transfer(gpu, buffer);

      Profiler.flush();
      Profile profile = Profiler.snapshot();
      assertThat(String.join("\n", profile.notes()))
          .doesNotContainMatch("Error|Exception|failed|cannot be used|no device time|missing");
      assertThat(profile.row("sync").calls()).isEqualTo(1);
      assertThat(profile.row("kernel").deviceSpanNanos()).isGreaterThan(0);
      assertThat(profile.row("kernel").has(Metric.CYCLES))
          .isEqualTo(header.contains("WARPTIME_CLOCK"));
      assertThat(profile.row("kernel:work").calls()).isEqualTo(2);
      assertThat(profile.row("kernel:work").deviceBusyNanos()).isGreaterThan(0);
      assertThat(profile.commands().stream().mapToLong(row -> row.calls()).sum())
          .isEqualTo(2 + WRITES + 2);

      String newer = "stringFor_cl_gl_platform_info";
      if (Arrays.stream(CL.class.getMethods()).noneMatch(m -> m.getName().equals(newer))) {
        assertThrows(NoSuchMethodError.class, () -> stringFor_cl_gl_platform_info(0));
      }
      System.out.print(CL.class.getProtectionDomain().getCodeSource().getLocation());
    }

    /** Each write's event is freed as early as can be, while a thread of JOCL's still wants it. */
    private static void transfer(Gpu gpu, cl_mem buffer) {
      cl_queue_properties properties = new cl_queue_properties();
      properties.addProperty(CL_QUEUE_PROPERTIES, 0);
      cl_command_queue queue =
          clCreateCommandQueueWithProperties(gpu.context(), gpu.device(), properties, null);
      Pointer data = Pointer.to(ByteBuffer.allocateDirect(4));
      for (int i = 0; i < WRITES; i++) {
        clEnqueueWriteBuffer(queue, buffer, false, 0, 4, data, 0, null, null);
        clGetCommandQueueInfo(queue, CL_QUEUE_REFERENCE_COUNT, 4, Pointer.to(new int[1]), null);
      }
      ByteBuffer mapped =
          clEnqueueMapBuffer(queue, buffer, true, CL_MAP_READ, 0, 4, 0, null, null, null);
      clEnqueueUnmapMemObject(queue, buffer, mapped, 0, null, null);
      clFinish(queue);
      clReleaseCommandQueue(queue);
    }
  }

  static class NoDriver {
    public static void main(String[] arguments) {
      new TimedOldJoclTest_Solver()
          .sync(new cl_command_queue(), () -> System.out.print("the body ran"));
      assertThat(Profiler.snapshot().row("sync").calls()).isEqualTo(1);
    }
  }

  static List<File> jars() {
    return List.of(Objects.requireNonNull(new File("target/old-jocl").listFiles()));
  }

  private static Launch on(File jocl, Class<?> main) {
    String classPath =
        Pattern.compile(File.pathSeparator)
            .splitAsStream(System.getProperty("java.class.path"))
            .map(entry -> entry.matches(".*jocl-[0-9.]+jar") ? jocl.getPath() : entry)
            .collect(joining(File.pathSeparator));
    return Launch.onClassPath(classPath, main, "-Dwarptime.report=none");
  }

  /** Before 2.0.6 JOCL opens only the name without a version, which few systems have. */
  static String libraryPath(Path libraries) throws IOException {
    try (Stream<String> mappings = Files.lines(Path.of("/proc/self/maps"))) {
      String line = mappings.filter(m -> m.contains("/libOpenCL.so")).findFirst().orElseThrow();
      Files.createSymbolicLink(
          libraries.resolve("libOpenCL.so"), Path.of(line.substring(line.indexOf('/'))));
    }
    String usual = System.getenv("LD_LIBRARY_PATH");
    return usual == null ? libraries.toString() : Jars.path(libraries, usual);
  }

  @ParameterizedTest
  @MethodSource("jars")
  void everyWayOfTimingWorks(File jocl) throws Exception {
    Launch.Result result =
        on(jocl, EveryWay.class)
            .with("LD_LIBRARY_PATH", libraryPath(libraries))
            .run()
            .assertSucceeded();

    assertThat(result.out()).endsWith(jocl.getName());
    assertThat(result.err()).doesNotContain("Exception");
  }

  @ParameterizedTest
  @MethodSource("jars")
  void aMethodRunsAndIsTimedWhereItsQueueCannotBeUsed(File jocl) throws Exception {
    assertThat(on(jocl, NoDriver.class).run().assertSucceeded().out()).contains("the body ran");
  }
}
