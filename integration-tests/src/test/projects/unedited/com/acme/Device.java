package com.acme;

import static org.jocl.CL.*;

import java.util.Arrays;
import java.util.function.ToIntFunction;
import org.jocl.CL;
import org.jocl.*;

/** Calls JOCL by a static import, by its class's name and by a method reference. */
public final class Device {
  final cl_context context;
  final cl_command_queue queue;

  @SuppressWarnings("deprecation")
  Device() {
    setExceptionsEnabled(true);
    cl_platform_id[] platforms = new cl_platform_id[1];
    clGetPlatformIDs(1, platforms, null);
    cl_device_id[] devices = new cl_device_id[1];
    clGetDeviceIDs(platforms[0], CL_DEVICE_TYPE_ALL, 1, devices, null);
    context = clCreateContext(null, 1, devices, null, null, null);
    queue = clCreateCommandQueue(context, devices[0], 0, null);
  }

  cl_mem upload(float... values) {
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, 4L * values.length, null, null);
    CL.clEnqueueWriteBuffer(queue, buffer, true, 0, 4L * values.length, Pointer.to(values), 0, null, null);
    return buffer;
  }

  void print(cl_mem buffer) {
    float[] values = new float[4];
    clEnqueueReadBuffer(queue, buffer, true, 0, 16, Pointer.to(values), 0, null, null);
    System.out.println(Arrays.toString(values));
  }

  public static void main(String[] arguments) {
    Device device = new Device();
    String[] source = {"kernel void twice(global float* x) { x[get_global_id(0)] *= 2; }"};
    cl_program program = clCreateProgramWithSource(device.context, 1, source, null, null);
    clBuildProgram(program, 0, null, null, null, null);
    cl_kernel kernel = clCreateKernel(program, "twice", null);
    cl_mem buffer = device.upload(1, 2, 3, 4);
    clSetKernelArg(kernel, 0, Sizeof.cl_mem, Pointer.to(buffer));
    ToIntFunction<cl_command_queue> finish = CL::clFinish;
    for (int i = 0; i < 3; i++) {
      clEnqueueNDRangeKernel(device.queue, kernel, 1, null, new long[] {4}, null, 0, null, null);
      finish.applyAsInt(device.queue);
    }
    device.print(buffer);
  }
}
