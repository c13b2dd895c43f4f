package dev.warptime.opencl;

import dev.warptime.internal.backend.Internals;
import dev.warptime.internal.totals.Recording;
import dev.warptime.profile.CommandKind;
import dev.warptime.spi.Command;
import org.jocl.CL;
import org.jocl.CLException;
import org.jocl.cl_kernel;
import org.jocl.cl_program;
import org.jspecify.annotations.Nullable;

/**
 * Names a kernel's row without asking the driver at every launch. The cache is racy, and checked.
 */
final class KernelNames {
  private static final int CACHE_BITS = 10;

  /** A new kernel can take a released one's address, so the handle itself must match too. */
  private record Entry(cl_kernel handle, long address, int recordingNumber, Command command) {}

  private static final @Nullable Entry[] CACHE = new Entry[1 << CACHE_BITS];

  private KernelNames() {}

  static Command commandOf(cl_kernel kernel) {
    Recording recording = Internals.ENGINE.recording();
    Entry entry = CACHE[slotOf(kernel)];
    if (entry == null
        || entry.recordingNumber != recording.number
        || !isSame(entry.handle, kernel)
        || entry.address != Jocl.handleOf(kernel)) {
      entry =
          new Entry(
              kernel,
              Jocl.handleOf(kernel),
              recording.number,
              new Command(CommandKind.KERNEL, rowOf(kernel, recording), 0));
      CACHE[slotOf(kernel)] = entry;
    }
    return entry.command;
  }

  static void forget(cl_kernel kernel) {
    CACHE[slotOf(kernel)] = null;
  }

  @SuppressWarnings("ReferenceEquality")
  private static boolean isSame(cl_kernel first, cl_kernel second) {
    return first == second;
  }

  private static String rowOf(cl_kernel kernel, Recording recording) {
    try {
      String name = Info.of(kernel, CL.CL_KERNEL_FUNCTION_NAME).asText();
      cl_program program = Info.of(kernel, CL.CL_KERNEL_PROGRAM).into(new cl_program());
      return recording.kernels.rowOf(name, ProgramHashes.of(program));
    } catch (CLException e) {
      return "kernel:(invalid)";
    }
  }

  private static int slotOf(cl_kernel kernel) {
    return (int) ((Jocl.handleOf(kernel) * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - CACHE_BITS));
  }
}
