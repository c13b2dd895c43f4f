package dev.warptime.opencl;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Compiles the timer for hardware that the tests do not run on, and looks for its clock in the
 * assembly.
 */
class ClockBranchesTest {
  /** Not marked as a kernel: only PoCL's own passes can compile one for some CPUs. */
  private static final String KERNEL =
      "void k(global int* x, WARPTIME_COST cost) { WARPTIME_START(cost); x[0]++; WARPTIME_STOP(cost, 0); }";

  /** The first clang to know AMD's gfx11 is 16. */
  private static Optional<Path> clang() {
    List<String> folders = List.of(System.getenv("PATH").split(File.pathSeparator, -1));
    return IntStream.rangeClosed(16, 40)
        .boxed()
        .flatMap(version -> folders.stream().map(folder -> Path.of(folder, "clang-" + version)))
        .filter(Files::isExecutable)
        .findFirst();
  }

  private static String assemble(String definitions, String options) throws Exception {
    if (clang().isEmpty()) {
      System.err.println(
          "*** SKIPPING THE GPU CLOCKS. They need clang-16 or later, which scripts/test installs.");
      Assumptions.abort("No clang");
    }
    List<String> command = new ArrayList<>(List.of(clang().orElseThrow().toString()));
    command.addAll(
        List.of(
            ("-x cl -cl-std=CL1.2 -Xclang -finclude-default-header -Wall -Werror -O2 -S -o - - "
                    + options)
                .split(" ")));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    try (OutputStream source = process.getOutputStream()) {
      source.write((KernelHeader.text(Optional.of(definitions + "\n")) + KERNEL).getBytes(UTF_8));
    }
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor() == 0 ? "" : output).isEmpty();
    return output;
  }

  @ParameterizedTest
  @CsvSource({
    "#define WARPTIME_NVIDIA, --target=nvptx64-nvidia-nvcl, %clock64",
    "'', --target=amdgcn-amd-amdhsa -nogpulib -mcpu=gfx90a, s_memtime",
    "'', --target=amdgcn-amd-amdhsa -nogpulib -mcpu=gfx1030, s_memtime",
    "'', --target=amdgcn-amd-amdhsa -nogpulib -mcpu=gfx1100, MSG_RTN_GET_REALTIME",
    "#define WARPTIME_POCL, --target=x86_64-linux-gnu, rdtsc",
    "#define WARPTIME_POCL, --target=aarch64-linux-gnu, CNTVCT_EL0",
    "#define WARPTIME_INTEL_CPU, --target=x86_64-linux-gnu -Dcl_khr_kernel_clock, clock_read_sub_group",
    "ulong clock_read_device(void);, --target=x86_64-linux-gnu -Dcl_khr_kernel_clock -D__opencl_c_kernel_clock_scope_device, clock_read_device"
  })
  void eachTargetReadsItsOwnClock(String definitions, String options, String instruction)
      throws Exception {
    for (String language : List.of("CL1.1", "CL1.2", "CL3.0")) {
      assertThat(assemble(definitions, options + " -cl-std=" + language)).contains(instruction);
    }
  }

  @Test
  void aTargetWithNoClockStillBuildsAndDoesNoTiming() throws Exception {
    assertThat(assemble("#define WARPTIME_POCL", "--target=riscv64-linux-gnu"))
        .doesNotContain("atomic");
  }
}
