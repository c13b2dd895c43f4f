package dev.warptime.it;

import static org.lwjgl.opencl.CL10.*;
import static org.lwjgl.system.MemoryUtil.NULL;
import static org.lwjgl.system.MemoryUtil.memAddress;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opencl.CL10;
import org.lwjgl.opencl.CL11;
import org.lwjgl.opencl.CL12;
import org.lwjgl.opencl.CL20;
import org.lwjgl.opencl.CLImageFormat;
import org.lwjgl.system.MemoryStack;

/** A program that knows nothing of Warptime. {@link TwinOnJocl} makes the same calls. */
final class TwinOnLwjgl {
  static final String SOURCE = "kernel void add(global int* a) { a[get_global_id(0)] += STEP; }";

  private final MemoryStack stack = MemoryStack.stackGet();
  private final int[] status = new int[1];
  final long device;
  final long context;

  TwinOnLwjgl() {
    PointerBuffer found = stack.mallocPointer(1);
    clGetPlatformIDs(found, (IntBuffer) null);
    clGetDeviceIDs(found.get(0), CL_DEVICE_TYPE_ALL, found, (IntBuffer) null);
    device = found.get(0);
    context = clCreateContext(null, device, null, NULL, stack.mallocInt(1));
  }

  public static void main(String[] args) {
    new TwinOnLwjgl().run();
  }

  private void run() {
    long queue = clCreateCommandQueue(context, device, 0, status);
    long second =
        CL20.clCreateCommandQueueWithProperties(
            context, device, stack.longs(0), stack.mallocInt(1));
    long third =
        CL20.clCreateCommandQueueWithProperties(
            context, device, new long[] {CL_QUEUE_PROPERTIES, 0, 0}, status);
    long data = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, new int[16], status);
    long kept = nclCreateBuffer(context, CL_MEM_READ_WRITE, 256, NULL, NULL);
    clRetainMemObject(kept);

    transfer(queue, data, kept);
    launch(queue, data, "-DSTEP=1");
    launch(second, data, "-DSTEP=10");
    useImage(third, kept);
    int[] result = new int[16];
    clEnqueueReadBuffer(queue, data, true, 0, result, null, null);
    System.out.println(Arrays.toString(result));
    System.out.println(clEnqueueReadBuffer(queue, data, true, 4096, result, null, null));

    LongStream.of(queue, second, third).forEach(CL10::clFinish);
    LongStream.of(data, kept).forEach(CL10::clReleaseMemObject);
    long idle = clCreateCommandQueue(context, device, 0, status);
    clGetCommandQueueInfo(idle, CL_QUEUE_REFERENCE_COUNT, status, null);
    System.out.println("references: " + status[0]);
    LongStream.of(queue, second, third, idle).forEach(CL10::clReleaseCommandQueue);
  }

  private void transfer(long queue, long data, long kept) {
    clEnqueueWriteBuffer(queue, data, true, 0, new int[] {1, 2, 3, 4}, null, null);
    nclEnqueueWriteBuffer(queue, data, CL_TRUE, 16, 8, memAddress(stack.ints(5, 6)), 0, NULL, NULL);
    CL12.clEnqueueFillBuffer(queue, kept, stack.calloc(4), 0, 256, null, null);
    clEnqueueCopyBuffer(queue, data, kept, 0, 4, 32, null, null);
    PointerBuffer origin = stack.callocPointer(3);
    CL11.clEnqueueReadBufferRect(
        queue,
        kept,
        true,
        origin,
        origin,
        stack.pointers(8, 3, 1),
        0,
        0,
        0,
        0,
        stack.malloc(24),
        null,
        null);
    ByteBuffer mapped =
        clEnqueueMapBuffer(
            queue, kept, true, CL_MAP_READ, 4, 40, null, null, (IntBuffer) null, null);
    System.out.println(mapped.getInt(0));
    clEnqueueUnmapMemObject(queue, kept, mapped, null, null);
    CL12.clEnqueueMarkerWithWaitList(queue, null, null);
    clEnqueueBarrier(queue);
  }

  private void launch(long queue, long data, String options) {
    long program = clCreateProgramWithSource(context, SOURCE, null);
    clBuildProgram(program, device, options, null, NULL);
    long kernel = clCreateKernel(program, "add", status);
    clSetKernelArg1p(kernel, 0, data);
    PointerBuffer event = stack.mallocPointer(1);
    clEnqueueNDRangeKernel(queue, kernel, 1, null, stack.pointers(16), null, null, event);
    clWaitForEvents(event);
    clReleaseEvent(event.get(0));
    clReleaseKernel(kernel);
    clReleaseProgram(program);
  }

  private void useImage(long queue, long buffer) {
    CLImageFormat format = CLImageFormat.malloc(stack).set(CL_RGBA, CL_UNSIGNED_INT8);
    long image =
        clCreateImage2D(context, CL_MEM_READ_WRITE, format, 8, 8, 0, (ByteBuffer) null, status);
    PointerBuffer origin = stack.callocPointer(3);
    clEnqueueCopyBufferToImage(
        queue, buffer, image, 0, origin, stack.pointers(4, 4, 1), null, null);
    clEnqueueReadImage(
        queue, image, true, origin, stack.pointers(2, 3, 1), 0, 0, new int[6], null, null);
    clReleaseMemObject(image);
  }
}
