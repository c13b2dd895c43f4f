package dev.warptime.opencl;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jocl.CL;
import org.jocl.NativePointerObject;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_command_queue;
import org.jocl.cl_device_id;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;
import org.jocl.cl_program;
import org.jspecify.annotations.Nullable;

/** One of OpenCL's {@code clGet...Info} questions, which throws if the driver has no answer. */
@FunctionalInterface
interface Info {
  int get(long size, @Nullable Pointer value, long @Nullable [] sizeNeeded);

  static Info of(cl_command_queue queue, int name) {
    return (size, value, needed) -> CL.clGetCommandQueueInfo(queue, name, size, value, needed);
  }

  static Info of(cl_device_id device, int name) {
    return (size, value, needed) -> CL.clGetDeviceInfo(device, name, size, value, needed);
  }

  static Info of(cl_kernel kernel, int name) {
    return (size, value, needed) -> CL.clGetKernelInfo(kernel, name, size, value, needed);
  }

  static Info of(cl_program program, int name) {
    return (size, value, needed) -> CL.clGetProgramInfo(program, name, size, value, needed);
  }

  static Info of(cl_mem memory, int name) {
    return (size, value, needed) -> CL.clGetMemObjectInfo(memory, name, size, value, needed);
  }

  /** Reads 64-bit values, which {@code size_t} is on every platform that JOCL 2 ships for. */
  default long[] asLongs(int count) {
    long[] values = new long[count];
    Status.check(get((long) Sizeof.cl_long * count, Pointer.to(values), null));
    return values;
  }

  default long asLong() {
    return asLongs(1)[0];
  }

  default int asInt() {
    int[] value = new int[1];
    Status.check(get(Sizeof.cl_int, Pointer.to(value), null));
    return value[0];
  }

  default long size() {
    long[] size = new long[1];
    Status.check(get(0, null, size));
    return size[0];
  }

  default String asText() {
    byte[] text = new byte[Math.max(1, (int) size())];
    Status.check(get(text.length, Pointer.to(text), null));
    return new String(text, UTF_8).trim();
  }

  default <T extends NativePointerObject> T into(T handle) {
    Status.check(get(Sizeof.POINTER, Pointer.to(handle), null));
    return handle;
  }
}
