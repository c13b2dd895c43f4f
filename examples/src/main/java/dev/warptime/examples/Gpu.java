package dev.warptime.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.jocl.CL.CL_DEVICE_TYPE_ALL;
import static org.jocl.CL.CL_DEVICE_TYPE_GPU;
import static org.jocl.CL.CL_MEM_COPY_HOST_PTR;
import static org.jocl.CL.CL_MEM_READ_WRITE;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;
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
@SuppressWarnings("WarptimeUnrecordedCall") // Set-up stays out of the tables.
public final class Gpu implements AutoCloseable {
  private static final int MAX_HANDLES = 64;
  private static final int MAX_TEXT_BYTES = 1024;

  private final cl_device_id device;
  private final cl_context context;
  private final Deque<Runnable> releases = new ArrayDeque<>();

  /** Makes a context for a device. */
  public Gpu(cl_device_id device) {
    this.device = device;
    context = CL.clCreateContext(null, 1, new cl_device_id[] {device}, null, null, null);
    releases.push(() -> CL.clReleaseContext(context));
  }

  /** Opens the first GPU, or else the first device of any kind. Turns JOCL's exceptions on. */
  public static Optional<Gpu> open() {
    return Stream.of(CL_DEVICE_TYPE_GPU, CL_DEVICE_TYPE_ALL)
        .flatMap(type -> devices(type).stream())
        .findFirst()
        .map(Gpu::new);
  }

  /** Returns the devices of a type, on all platforms. Turns JOCL's exceptions on. */
  public static List<cl_device_id> devices(long type) {
    cl_platform_id[] platforms = new cl_platform_id[MAX_HANDLES];
    int[] count = new int[1];
    try {
      CL.setExceptionsEnabled(true);
      CL.clGetPlatformIDs(platforms.length, platforms, count);
    } catch (CLException | LinkageError noPlatformOrNoLibrary) {
      return List.of();
    }
    return Arrays.stream(platforms)
        .limit(count[0])
        .flatMap(platform -> devices(platform, type))
        .toList();
  }

  private static Stream<cl_device_id> devices(cl_platform_id platform, long type) {
    cl_device_id[] devices = new cl_device_id[MAX_HANDLES];
    int[] count = new int[1];
    try {
      CL.clGetDeviceIDs(platform, type, devices.length, devices, count);
    } catch (CLException noneOfThatType) {
      return Stream.empty();
    }
    return Arrays.stream(devices).limit(count[0]);
  }

  /** Returns the device. */
  public cl_device_id device() {
    return device;
  }

  /** Returns a text about the device, such as {@code CL_DEVICE_NAME}. */
  public String describe(int name) {
    byte[] text = new byte[MAX_TEXT_BYTES];
    CL.clGetDeviceInfo(device, name, text.length, Pointer.to(text), null);
    return new String(text, UTF_8).trim();
  }

  /** Returns the name and version of the device's platform. */
  public String describePlatform() {
    cl_platform_id platform = new cl_platform_id();
    CL.clGetDeviceInfo(
        device, CL.CL_DEVICE_PLATFORM, Sizeof.cl_platform_id, Pointer.to(platform), null);
    StringJoiner texts = new StringJoiner(", ");
    for (int name : new int[] {CL.CL_PLATFORM_NAME, CL.CL_PLATFORM_VERSION}) {
      byte[] text = new byte[MAX_TEXT_BYTES];
      CL.clGetPlatformInfo(platform, name, text.length, Pointer.to(text), null);
      texts.add(new String(text, UTF_8).trim());
    }
    return texts.toString();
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
