package dev.warptime.examples;

import static org.jocl.CL.CL_DEVICE_TYPE_ALL;
import static org.jocl.CL.CL_DEVICE_TYPE_GPU;
import static org.jocl.CL.CL_MEM_COPY_HOST_PTR;
import static org.jocl.CL.CL_MEM_READ_WRITE;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.jocl.CL;
import org.jocl.CLException;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_device_id;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;
import org.jocl.cl_platform_id;
import org.jocl.cl_program;

/** An OpenCL context in plain JOCL. Closing it releases the kernels and buffers that it made. */
public final class Gpu implements AutoCloseable {
  private static final int MAX_PLATFORMS = 16;

  private final cl_device_id device;
  private final cl_context context;
  private final Deque<Runnable> releases = new ArrayDeque<>();

  private Gpu(cl_device_id device) {
    this.device = device;
    context = CL.clCreateContext(null, 1, new cl_device_id[] {device}, null, null, null);
    releases.push(() -> CL.clReleaseContext(context));
  }

  /** Opens the first GPU, or else the first device of any kind. Turns JOCL's exceptions on. */
  public static Optional<Gpu> open() {
    cl_platform_id[] platforms = new cl_platform_id[MAX_PLATFORMS];
    int[] count = new int[1];
    try {
      CL.setExceptionsEnabled(true);
      CL.clGetPlatformIDs(platforms.length, platforms, count);
    } catch (CLException | LinkageError noPlatformOrNoLibrary) {
      return Optional.empty();
    }
    for (long type : new long[] {CL_DEVICE_TYPE_GPU, CL_DEVICE_TYPE_ALL}) {
      for (int i = 0; i < Math.min(count[0], platforms.length); i++) {
        Optional<cl_device_id> device = firstDevice(platforms[i], type);
        if (device.isPresent()) {
          return device.map(Gpu::new);
        }
      }
    }
    return Optional.empty();
  }

  private static Optional<cl_device_id> firstDevice(cl_platform_id platform, long type) {
    cl_device_id[] devices = new cl_device_id[1];
    try {
      CL.clGetDeviceIDs(platform, type, 1, devices, null);
      return Optional.of(devices[0]);
    } catch (CLException noneOfThatType) {
      return Optional.empty();
    }
  }

  /** Returns the device. */
  public cl_device_id device() {
    return device;
  }

  /** Returns the context. */
  public cl_context context() {
    return context;
  }

  /** Returns a new queue, which the caller must release. */
  @SuppressWarnings("deprecation") // Its successor needs OpenCL 2, which macOS lacks.
  public cl_command_queue newQueue(long properties) {
    return CL.clCreateCommandQueue(context, device, properties, null);
  }

  /** Builds a program. */
  public cl_program build(String source, String options) {
    cl_program program =
        CL.clCreateProgramWithSource(context, 1, new String[] {source}, null, null);
    releases.push(() -> CL.clReleaseProgram(program));
    CL.clBuildProgram(program, 0, null, options, null, null);
    return program;
  }

  /** Returns a kernel whose first arguments are set to these buffers. */
  public cl_kernel kernel(cl_program program, String name, cl_mem... arguments) {
    cl_kernel kernel = CL.clCreateKernel(program, name, null);
    releases.push(() -> CL.clReleaseKernel(kernel));
    for (int i = 0; i < arguments.length; i++) {
      CL.clSetKernelArg(kernel, i, Sizeof.cl_mem, Pointer.to(arguments[i]));
    }
    return kernel;
  }

  /** Returns a buffer that holds a copy of these values. */
  public cl_mem buffer(float[] values) {
    long flags = CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR;
    long bytes = (long) Sizeof.cl_float * values.length;
    cl_mem buffer = CL.clCreateBuffer(context, flags, bytes, Pointer.to(values), null);
    releases.push(() -> CL.clReleaseMemObject(buffer));
    return buffer;
  }

  @Override
  public void close() {
    releases.forEach(Runnable::run);
    releases.clear();
  }
}
