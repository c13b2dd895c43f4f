package dev.warptime.it;

import static dev.warptime.opencl.ProfiledCL.*;

import dev.warptime.opencl.ProfiledCL;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_device_id;
import org.jocl.cl_event;
import org.jocl.cl_image_format;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;
import org.jocl.cl_platform_id;
import org.jocl.cl_program;

/** {@link TwinOnLwjgl}, written for {@link ProfiledCL}. */
@SuppressWarnings("deprecation")
final class TwinOnJocl {
  private static final long[] ORIGIN = new long[3];

  private final cl_device_id[] devices = new cl_device_id[1];
  private final cl_context context;

  private TwinOnJocl() {
    cl_platform_id[] platforms = new cl_platform_id[1];
    clGetPlatformIDs(1, platforms, null);
    clGetDeviceIDs(platforms[0], CL_DEVICE_TYPE_ALL, 1, devices, null);
    context = clCreateContext(null, 1, devices, null, null, null);
  }

  public static void main(String[] args) {
    new TwinOnJocl().run();
  }

  private void run() {
    cl_command_queue queue = clCreateCommandQueue(context, devices[0], 0, null);
    cl_command_queue second = clCreateCommandQueueWithProperties(context, devices[0], null, null);
    cl_command_queue third = clCreateCommandQueueWithProperties(context, devices[0], null, null);
    cl_mem data = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 64, Pointer.to(new int[16]), null);
    cl_mem kept = clCreateBuffer(context, CL_MEM_READ_WRITE, 256, null, null);
    clRetainMemObject(kept);

    transfer(queue, data, kept);
    launch(queue, data, "-DSTEP=1");
    launch(second, data, "-DSTEP=10");
    useImage(third, kept);
    int[] result = new int[16];
    clEnqueueReadBuffer(queue, data, true, 0, 64, Pointer.to(result), 0, null, null);
    System.out.println(Arrays.toString(result));
    System.out.println(
        clEnqueueReadBuffer(queue, data, true, 4096, 64, Pointer.to(result), 0, null, null));

    Stream.of(queue, second, third).forEach(ProfiledCL::clFinish);
    Stream.of(data, kept).forEach(ProfiledCL::clReleaseMemObject);
    cl_command_queue idle = clCreateCommandQueue(context, devices[0], 0, null);
    clGetCommandQueueInfo(idle, CL_QUEUE_REFERENCE_COUNT, Sizeof.cl_int, Pointer.to(result), null);
    System.out.println("references: " + result[0]);
    Stream.of(queue, second, third, idle).forEach(ProfiledCL::clReleaseCommandQueue);
  }

  private static void transfer(cl_command_queue queue, cl_mem data, cl_mem kept) {
    clEnqueueWriteBuffer(
        queue, data, true, 0, 16, Pointer.to(new int[] {1, 2, 3, 4}), 0, null, null);
    clEnqueueWriteBuffer(queue, data, true, 16, 8, Pointer.to(new int[] {5, 6}), 0, null, null);
    clEnqueueFillBuffer(queue, kept, Pointer.to(new int[1]), 4, 0, 256, 0, null, null);
    clEnqueueCopyBuffer(queue, data, kept, 0, 4, 32, 0, null, null);
    long[] region = {8, 3, 1};
    Pointer into = Pointer.to(new int[6]);
    clEnqueueReadBufferRect(
        queue, kept, true, ORIGIN, ORIGIN, region, 0, 0, 0, 0, into, 0, null, null);
    ByteBuffer mapped =
        clEnqueueMapBuffer(queue, kept, true, CL_MAP_READ, 4, 40, 0, null, null, null);
    System.out.println(mapped.order(ByteOrder.nativeOrder()).getInt(0));
    clEnqueueUnmapMemObject(queue, kept, mapped, 0, null, null);
    clEnqueueMarkerWithWaitList(queue, 0, null, null);
    clEnqueueBarrier(queue);
  }

  private void launch(cl_command_queue queue, cl_mem data, String options) {
    cl_program program =
        clCreateProgramWithSource(context, 1, new String[] {TwinOnLwjgl.SOURCE}, null, null);
    clBuildProgram(program, 1, devices, options, null, null);
    cl_kernel kernel = clCreateKernel(program, "add", null);
    clSetKernelArg(kernel, 0, Sizeof.cl_mem, Pointer.to(data));
    cl_event event = new cl_event();
    clEnqueueNDRangeKernel(queue, kernel, 1, null, new long[] {16}, null, 0, null, event);
    clWaitForEvents(1, new cl_event[] {event});
    clReleaseEvent(event);
    clReleaseKernel(kernel);
    clReleaseProgram(program);
  }

  private void useImage(cl_command_queue queue, cl_mem buffer) {
    cl_image_format[] format = {new cl_image_format()};
    format[0].image_channel_order = CL_RGBA;
    format[0].image_channel_data_type = CL_UNSIGNED_INT8;
    cl_mem image = clCreateImage2D(context, CL_MEM_READ_WRITE, format, 8, 8, 0, null, null);
    clEnqueueCopyBufferToImage(
        queue, buffer, image, 0, ORIGIN, new long[] {4, 4, 1}, 0, null, null);
    long[] region = {2, 3, 1};
    clEnqueueReadImage(
        queue, image, true, ORIGIN, region, 0, 0, Pointer.to(new int[6]), 0, null, null);
    clReleaseMemObject(image);
  }
}
