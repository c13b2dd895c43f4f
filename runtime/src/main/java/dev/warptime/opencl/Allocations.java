package dev.warptime.opencl;

import dev.warptime.Profiler;
import dev.warptime.internal.backend.Internals;
import dev.warptime.internal.backend.Lifetimes;
import org.jocl.CL;
import org.jocl.CLException;
import org.jocl.NativePointerObject;
import org.jocl.cl_mem;
import org.jspecify.annotations.Nullable;

/** Finds out what a new memory object of JOCL's takes. */
final class Allocations {
  private Allocations() {}

  static void track(@Nullable cl_mem memory) {
    if (memory == null || !isWanted(memory)) {
      return;
    }
    try {
      cl_mem parent = Info.of(memory, CL.CL_MEM_ASSOCIATED_MEMOBJECT).into(new cl_mem());
      if (Jocl.handleOf(parent) == 0) {
        track(memory, Info.of(memory, CL.CL_MEM_SIZE).asLong());
      } else {
        Lifetimes.viewCreated(Jocl.handleOf(memory), Jocl.handleOf(parent));
      }
    } catch (CLException e) {
      Internals.noteFailure(e);
    }
  }

  static void track(@Nullable NativePointerObject memory, long bytes) {
    if (memory != null && isWanted(memory)) {
      Lifetimes.memoryCreated(Jocl.handleOf(memory), bytes);
    }
  }

  /** JOCL reports a failed allocation as null, or as a handle on nothing. */
  private static boolean isWanted(NativePointerObject memory) {
    return Jocl.handleOf(memory) != 0 && Profiler.isEnabled();
  }
}
