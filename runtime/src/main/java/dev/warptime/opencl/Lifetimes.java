package dev.warptime.opencl;

import java.util.HashMap;
import java.util.Map;
import org.jocl.NativePointerObject;
import org.jspecify.annotations.Nullable;

/**
 * Follows the program's references to objects that it made through {@code ProfiledCL}, to act when
 * it releases the last. A driver's own count will not do: it includes commands in flight.
 * Thread-safe.
 */
final class Lifetimes {
  static final Lifetimes QUEUES = new Lifetimes();
  static final Lifetimes MEMORY = new Lifetimes();

  private static final class Life {
    final Runnable atEnd;
    int references = 1;

    Life(Runnable atEnd) {
      this.atEnd = atEnd;
    }
  }

  private final Map<Long, Life> byAddress = new HashMap<>();

  private Lifetimes() {}

  void begin(NativePointerObject object, Runnable atEnd) {
    Life earlier;
    synchronized (this) {
      earlier = byAddress.put(object.getNativePointer(), new Life(atEnd));
    }
    // Its address is in use again, so it was released where we could not see.
    if (earlier != null) {
      earlier.atEnd.run();
    }
  }

  synchronized void retain(NativePointerObject object) {
    Life life = byAddress.get(object.getNativePointer());
    if (life != null) {
      life.references++;
    }
  }

  /** Call this before the driver's release, after which another object may take the address. */
  void release(@Nullable NativePointerObject object) {
    Life ended = object == null ? null : dropReference(object.getNativePointer());
    if (ended != null) {
      ended.atEnd.run();
    }
  }

  private synchronized @Nullable Life dropReference(long address) {
    Life life = byAddress.get(address);
    return life != null && --life.references == 0 ? byAddress.remove(address) : null;
  }
}
