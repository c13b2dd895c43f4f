package dev.warptime.internal.backend;

import dev.warptime.internal.backend.Query.Subject;
import dev.warptime.internal.totals.Recording;
import dev.warptime.profile.CommandKind;
import dev.warptime.spi.Command;
import org.jspecify.annotations.Nullable;

/**
 * Names a kernel's row without asking the driver at every launch. The cache is racy, and checked.
 */
public final class KernelNames {
  private static final int CL_KERNEL_FUNCTION_NAME = 0x1190;
  private static final int CL_KERNEL_PROGRAM = 0x1194;
  private static final int CACHE_BITS = 10;

  private record Entry(Object holder, long kernel, int recordingNumber, Command command) {}

  private static final @Nullable Entry[] CACHE = new Entry[1 << CACHE_BITS];

  private KernelNames() {}

  /**
   * A new kernel can take the address of one whose release was not seen.
   *
   * @param holder the object by which the program holds the kernel, which must match too. A binding
   *     that reports every release may pass any constant.
   */
  @SuppressWarnings("ReferenceEquality")
  public static Command commandOf(Binding binding, long kernel, Object holder) {
    Recording recording = Internals.ENGINE.recording();
    Entry entry = CACHE[slotOf(kernel)];
    if (entry == null
        || entry.recordingNumber != recording.number
        || entry.holder != holder
        || entry.kernel != kernel) {
      Command command = new Command(CommandKind.KERNEL, rowOf(binding, kernel, recording), 0);
      entry = new Entry(holder, kernel, recording.number, command);
      CACHE[slotOf(kernel)] = entry;
    }
    return entry.command;
  }

  public static void forget(long kernel) {
    CACHE[slotOf(kernel)] = null;
  }

  private static String rowOf(Binding binding, long kernel, Recording recording) {
    try {
      String name = binding.query(Subject.KERNEL, kernel, CL_KERNEL_FUNCTION_NAME).asText();
      long program = binding.query(Subject.KERNEL, kernel, CL_KERNEL_PROGRAM).asLong();
      return recording.kernels.rowOf(name, ProgramHashes.of(binding, program));
    } catch (RuntimeException e) {
      return "kernel:(invalid)";
    }
  }

  private static int slotOf(long kernel) {
    return (int) ((kernel * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - CACHE_BITS));
  }
}
