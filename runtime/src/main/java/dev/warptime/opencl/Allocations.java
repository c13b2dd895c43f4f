package dev.warptime.opencl;

import dev.warptime.DeviceCalls;
import dev.warptime.Profiler;
import org.jocl.CL;
import org.jocl.CLException;
import org.jocl.NativePointerObject;
import org.jocl.cl_mem;
import org.jspecify.annotations.Nullable;

/** Charges new device memory to the open timer, until the program releases it. */
final class Allocations {
  private Allocations() {}

  static void track(@Nullable cl_mem memory) {
    if (memory == null || !isWanted(memory)) {
      return;
    }
    try {
      cl_mem parent = Info.of(memory, CL.CL_MEM_ASSOCIATED_MEMOBJECT).into(new cl_mem());
      if (parent.getNativePointer() == 0) {
        track(memory, Info.of(memory, CL.CL_MEM_SIZE).asLong());
      } else {
        // A sub-buffer, or an image of a buffer, takes no memory but keeps its parent's alive.
        Lifetimes.MEMORY.retain(parent);
        Lifetimes.MEMORY.begin(memory, () -> Lifetimes.MEMORY.release(parent));
      }
    } catch (CLException e) {
      Enqueue.noteFailure(e);
    }
  }

  static void track(@Nullable NativePointerObject memory, long bytes) {
    if (memory != null && isWanted(memory)) {
      Lifetimes.MEMORY.begin(memory, DeviceCalls.allocated(bytes));
    }
  }

  /** JOCL reports a failed allocation as null, or as a handle on nothing. */
  private static boolean isWanted(NativePointerObject memory) {
    return memory.getNativePointer() != 0 && Profiler.isEnabled();
  }
}
