package dev.warptime.opencl;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.Buffer;
import java.nio.LongBuffer;
import org.jocl.NativePointerObject;
import org.jocl.cl_queue_properties;

/** The things that JOCL has no public way to do. */
final class JoclInternals {
  private static final VarHandle NATIVE_POINTER = field("nativePointer", long.class);
  private static final VarHandle BUFFER = field("buffer", Buffer.class);

  private JoclInternals() {}

  /** JOCL's own getter is public only from 2.0.2. */
  static long handleOf(NativePointerObject object) {
    return (long) NATIVE_POINTER.get(object);
  }

  static <T extends NativePointerObject> T pointAt(T object, long handle) {
    NATIVE_POINTER.set(object, handle);
    return object;
  }

  /** Returns a list's names and values in turn, and a final zero. */
  static long[] entries(cl_queue_properties properties) {
    return ((LongBuffer) BUFFER.get(properties)).array().clone();
  }

  private static VarHandle field(String name, Class<?> type) {
    try {
      return MethodHandles.privateLookupIn(NativePointerObject.class, MethodHandles.lookup())
          .findVarHandle(NativePointerObject.class, name, type);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Warptime needs JOCL 2.0.6", e);
    }
  }
}
