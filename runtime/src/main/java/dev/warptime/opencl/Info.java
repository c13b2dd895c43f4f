package dev.warptime.opencl;

import dev.warptime.internal.backend.Query;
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
interface Info extends Query {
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

  @Override
  default long ask(byte @Nullable [] answer) {
    long[] size = new long[1];
    Status.check(
        answer == null ? get(0, null, size) : get(answer.length, Pointer.to(answer), size));
    return size[0];
  }

  default <T extends NativePointerObject> T into(T handle) {
    Status.check(get(Sizeof.POINTER, Pointer.to(handle), null));
    return handle;
  }
}
