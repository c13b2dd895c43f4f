package dev.warptime.opencl;

import java.lang.reflect.Field;
import java.nio.LongBuffer;
import org.jocl.NativePointerObject;
import org.jocl.cl_event;
import org.jocl.cl_queue_properties;

/** The two things that JOCL has no public way to do. */
final class JoclInternals {
  private static final Field NATIVE_POINTER = field("nativePointer");
  private static final Field BUFFER = field("buffer");

  private JoclInternals() {}

  /** Returns another handle on the same event. Programs fill one handle again and again. */
  static cl_event copy(cl_event event) {
    cl_event copy = new cl_event();
    try {
      NATIVE_POINTER.setLong(copy, event.getNativePointer());
    } catch (IllegalAccessException e) {
      throw new LinkageError("JOCL's handles cannot be copied", e);
    }
    return copy;
  }

  /** Returns a list's names and values in turn, and a final zero. */
  static long[] entries(cl_queue_properties properties) {
    try {
      return ((LongBuffer) BUFFER.get(properties)).array().clone();
    } catch (IllegalAccessException e) {
      throw new LinkageError("JOCL's property lists cannot be read", e);
    }
  }

  private static Field field(String name) {
    try {
      Field field = NativePointerObject.class.getDeclaredField(name);
      field.setAccessible(true);
      return field;
    } catch (NoSuchFieldException e) {
      throw new LinkageError("Warptime needs JOCL 2.0.6", e);
    }
  }
}
