package dev.warptime.opencl;

import java.util.HashMap;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.function.ToIntFunction;
import org.jocl.CL;
import org.jocl.NativePointerObject;
import org.jocl.cl_command_queue;
import org.jocl.cl_event;
import org.jspecify.annotations.Nullable;

/** Warptime's references to the program's own queues or events, which it hides from the program. */
final class HeldReferences<T extends NativePointerObject> {
  static final HeldReferences<cl_command_queue> QUEUES =
      new HeldReferences<>(CL::clRetainCommandQueue, CL::clReleaseCommandQueue);
  static final HeldReferences<cl_event> EVENTS =
      new HeldReferences<>(CL::clRetainEvent, CL::clReleaseEvent);

  private final ToIntFunction<T> retain;
  private final ToIntFunction<T> release;
  private final Map<Long, Integer> counts = new HashMap<>();

  private HeldReferences(ToIntFunction<T> retain, ToIntFunction<T> release) {
    this.retain = retain;
    this.release = release;
  }

  synchronized void retain(T object) {
    Status.check(retain.applyAsInt(object));
    counts.merge(object.getNativePointer(), 1, Integer::sum);
  }

  /**
   * The driver is called outside the lock, because some finish a queue's work as they release it.
   */
  void release(T object) {
    synchronized (this) {
      counts.computeIfPresent(object.getNativePointer(), (pointer, n) -> n == 1 ? null : n - 1);
    }
    Status.check(release.applyAsInt(object));
  }

  /**
   * Runs the program's query of a reference count with ours given back. JOCL has no way to correct
   * the answer afterwards. The program's own reference keeps the object alive meanwhile.
   */
  synchronized int without(@Nullable T object, IntSupplier query) {
    if (object == null || !counts.containsKey(object.getNativePointer())) {
      return query.getAsInt();
    }
    Status.check(release.applyAsInt(object));
    try {
      return query.getAsInt();
    } finally {
      Status.check(retain.applyAsInt(object));
    }
  }
}
