package dev.warptime.internal.backend;

import dev.warptime.DeviceCalls;
import dev.warptime.Profiler;
import dev.warptime.internal.backend.Query.Subject;
import java.util.function.Supplier;

/** Finds out what a new memory object takes. A handle of 0 is an allocation that failed. */
public final class Allocations {
  private static final long CL_MEM_COPY_HOST_PTR = 1 << 5;
  private static final int CL_MEM_SIZE = 0x1102;
  private static final int CL_MEM_ASSOCIATED_MEMOBJECT = 0x1107;
  private static final int CL_IMAGE_ELEMENT_SIZE = 0x1111;

  private Allocations() {}

  /** Makes the program's call to create an object, which gets a row if it copies from the host. */
  public static <T> T create(String row, long flags, Supplier<T> original) {
    boolean copies = (flags & CL_MEM_COPY_HOST_PTR) != 0;
    return copies ? ScopedCall.within(DeviceCalls.hostCall(row), original) : original.get();
  }

  public static void track(Binding binding, long memory) {
    if (memory == 0 || !Profiler.isEnabled()) {
      return;
    }
    try {
      long parent = binding.query(Subject.MEMORY, memory, CL_MEM_ASSOCIATED_MEMOBJECT).asLong();
      if (parent == 0) {
        trackBytes(memory, binding.query(Subject.MEMORY, memory, CL_MEM_SIZE).asLong());
      } else {
        Lifetimes.viewCreated(memory, parent);
      }
    } catch (RuntimeException | LinkageError e) {
      Internals.noteFailure(e);
    }
  }

  public static void trackBytes(long memory, long bytes) {
    if (memory != 0 && Profiler.isEnabled()) {
      Lifetimes.memoryCreated(memory, bytes);
    }
  }

  /** Returns the bytes in one pixel of an image. */
  public static long pixelBytes(Binding binding, long image) {
    return binding.query(Subject.IMAGE, image, CL_IMAGE_ELEMENT_SIZE).asLong();
  }
}
