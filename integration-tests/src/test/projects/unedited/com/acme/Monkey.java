package com.acme;

import com.jme3.opencl.Buffer;
import com.jme3.opencl.CommandQueue;
import com.jme3.opencl.Context;
import com.jme3.opencl.Kernel;
import com.jme3.opencl.Program;
import com.jme3.opencl.lwjgl.LwjglContext;
import com.jme3.opencl.lwjgl.LwjglDevice;
import com.jme3.opencl.lwjgl.LwjglPlatform;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.List;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opencl.CL10;

/** Drives jMonkeyEngine's OpenCL layer, which makes all the calls that do work through LWJGL. */
public final class Monkey {
  public static void main(String[] arguments) {
    PointerBuffer platform = BufferUtils.createPointerBuffer(1);
    CL10.clGetPlatformIDs(platform, (IntBuffer) null);
    List<LwjglDevice> devices = new LwjglPlatform(platform.get(0)).getDevices();
    Context context = new LwjglContext(CL10.clCreateContext(null, devices.get(0).getDevice(), null, 0, (IntBuffer) null), devices);
    CommandQueue queue = context.createQueue();
    Buffer buffer = context.createBuffer(64);
    ByteBuffer values = BufferUtils.createByteBuffer(64);
    buffer.write(queue, values);
    Program program = context.createProgramFromSourceCode("kernel void next(global int* a) { a[get_global_id(0)]++; }");
    program.build();
    Kernel kernel = program.createKernel("next");
    for (int i = 0; i < 5; i++) {
      kernel.Run1(queue, new Kernel.WorkSize(16), buffer).waitForFinished();
    }
    buffer.read(queue, values);
    System.out.println(values.getInt(0));
  }
}
