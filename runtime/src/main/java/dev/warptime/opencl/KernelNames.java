package dev.warptime.opencl;

import dev.warptime.profile.CommandKind;
import dev.warptime.spi.Command;
import org.jocl.CL;
import org.jocl.CLException;
import org.jocl.cl_kernel;
import org.jspecify.annotations.Nullable;

/**
 * Names a kernel's row without asking the driver at every launch. The cache is racy, and checked.
 */
final class KernelNames {
  private static final int CACHE_BITS = 10;

  /** A new kernel can take a released one's address, so the handle itself must match too. */
  private record Entry(cl_kernel handle, long address, Command command) {}

  private static final @Nullable Entry[] CACHE = new Entry[1 << CACHE_BITS];

  private KernelNames() {}

  static Command commandOf(cl_kernel kernel) {
    Entry entry = CACHE[slotOf(kernel)];
    if (entry == null || !isSame(entry.handle, kernel) || entry.address != Jocl.handleOf(kernel)) {
      entry =
          new Entry(
              kernel,
              Jocl.handleOf(kernel),
              new Command(CommandKind.KERNEL, "kernel:" + nameOf(kernel), 0));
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

  private static String nameOf(cl_kernel kernel) {
    try {
      return Info.of(kernel, CL.CL_KERNEL_FUNCTION_NAME).asText();
    } catch (CLException e) {
      return "(invalid)";
    }
  }

  private static int slotOf(cl_kernel kernel) {
    return (int) ((Jocl.handleOf(kernel) * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - CACHE_BITS));
  }
}
