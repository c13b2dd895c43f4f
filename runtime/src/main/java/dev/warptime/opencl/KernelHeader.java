package dev.warptime.opencl;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jocl.CL;
import org.jocl.cl_device_id;
import org.jocl.cl_platform_id;

/** Puts together the OpenCL C text that defines the timer's macros. */
final class KernelHeader {
  /**
   * The slot is still evaluated, so that a kernel computes the same whatever is in that expression.
   */
  private static final String EMPTY_MACROS =
      """
      #define WARPTIME_COST global uint*
      #define WARPTIME_START(cost) ((void) (cost))
      #define WARPTIME_STOP(cost, slot) ((void) (slot))
      """;

  private static final Map<Long, Optional<String>> CLOCKS = new ConcurrentHashMap<>();

  private KernelHeader() {}

  /**
   * Returns the definitions that lead the timer's source to a device's clock, or nothing if it has
   * none. The compiler has the last word: where it lacks that clock, the macros stay empty.
   */
  static Optional<String> clockOf(cl_device_id device) {
    return CLOCKS.computeIfAbsent(Jocl.handleOf(device), unused -> findClock(device));
  }

  private static Optional<String> findClock(cl_device_id device) {
    cl_platform_id platform = Info.of(device, CL.CL_DEVICE_PLATFORM).into(new cl_platform_id());
    String name = describe(platform, CL.CL_PLATFORM_NAME);
    if (name.startsWith("Portable Computing Language")) {
      boolean isOld = describe(platform, CL.CL_PLATFORM_VERSION).matches("(?is).*PoCL [0-3]\\..*");
      return Optional.of("#define WARPTIME_POCL\n" + (isOld ? "" : "#define WARPTIME_NEW_POCL\n"));
    }
    if (name.startsWith("NVIDIA")) {
      return Optional.of("#define WARPTIME_NVIDIA\n");
    }
    if (!Info.of(device, CL.CL_DEVICE_EXTENSIONS).asText().contains("cl_khr_kernel_clock")) {
      return name.startsWith("AMD") ? Optional.of("") : Optional.empty();
    }
    boolean isIntelCpu =
        name.startsWith("Intel")
            && (Info.of(device, CL.CL_DEVICE_TYPE).asLong() & CL.CL_DEVICE_TYPE_CPU) != 0;
    return Optional.of(isIntelCpu ? "#define WARPTIME_INTEL_CPU\n" : "");
  }

  private static String describe(cl_platform_id platform, int name) {
    Info info = (size, value, needed) -> CL.clGetPlatformInfo(platform, name, size, value, needed);
    return info.asText();
  }

  static String text(Optional<String> clock) {
    return EMPTY_MACROS
        + clock.map(definitions -> definitions + timerSource()).orElse("")
        + "#line 1\n";
  }

  private static String timerSource() {
    try (InputStream source = KernelHeader.class.getResourceAsStream("kernel-timer.cl")) {
      return new String(Objects.requireNonNull(source).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
