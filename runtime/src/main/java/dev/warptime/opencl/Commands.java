package dev.warptime.opencl;

import dev.warptime.internal.backend.Allocations;
import dev.warptime.internal.backend.KernelNames;
import dev.warptime.profile.CommandKind;
import dev.warptime.spi.Command;
import java.nio.ByteBuffer;
import org.jocl.CL;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;

/**
 * The row and the bytes of each {@code clEnqueue} call. The generated {@code ProfiledCL} passes
 * each method the arguments that have its parameters' names.
 */
final class Commands {
  private Commands() {}

  static Command clEnqueueNDRangeKernel(cl_kernel kernel) {
    return KernelNames.commandOf(Jocl.BINDING, Jocl.handleOf(kernel), kernel);
  }

  static Command clEnqueueTask(cl_kernel kernel) {
    return KernelNames.commandOf(Jocl.BINDING, Jocl.handleOf(kernel), kernel);
  }

  static Command clEnqueueNativeKernel() {
    return new Command(CommandKind.KERNEL, "native kernel", 0);
  }

  static Command clEnqueueReadBuffer(long cb) {
    return new Command(CommandKind.READ, "read", cb);
  }

  static Command clEnqueueReadBufferRect(long[] region) {
    return new Command(CommandKind.READ, "read", volume(region));
  }

  static Command clEnqueueReadImage(cl_mem image, long[] region) {
    return new Command(CommandKind.READ, "read", bytesOf(image, region));
  }

  static Command clEnqueueWriteBuffer(long cb) {
    return new Command(CommandKind.WRITE, "write", cb);
  }

  static Command clEnqueueWriteBufferRect(long[] region) {
    return new Command(CommandKind.WRITE, "write", volume(region));
  }

  static Command clEnqueueWriteImage(cl_mem image, long[] region) {
    return new Command(CommandKind.WRITE, "write", bytesOf(image, region));
  }

  static Command clEnqueueCopyBuffer(long cb) {
    return new Command(CommandKind.COPY, "copy", cb);
  }

  static Command clEnqueueCopyBufferRect(long[] region) {
    return new Command(CommandKind.COPY, "copy", volume(region));
  }

  static Command clEnqueueCopyImage(cl_mem srcImage, long[] region) {
    return new Command(CommandKind.COPY, "copy", bytesOf(srcImage, region));
  }

  static Command clEnqueueCopyImageToBuffer(cl_mem srcImage, long[] region) {
    return new Command(CommandKind.COPY, "copy", bytesOf(srcImage, region));
  }

  static Command clEnqueueCopyBufferToImage(cl_mem dstImage, long[] region) {
    return new Command(CommandKind.COPY, "copy", bytesOf(dstImage, region));
  }

  static Command clEnqueueSVMMemcpy(long size) {
    return new Command(CommandKind.COPY, "copy", size);
  }

  static Command clEnqueueFillBuffer(long size) {
    return new Command(CommandKind.FILL, "fill", size);
  }

  static Command clEnqueueFillImage(cl_mem image, long[] region) {
    return new Command(CommandKind.FILL, "fill", bytesOf(image, region));
  }

  static Command clEnqueueSVMMemFill(long size) {
    return new Command(CommandKind.FILL, "fill", size);
  }

  static Command clEnqueueMapBuffer(long cb) {
    return new Command(CommandKind.MAP, "map", cb);
  }

  static Command clEnqueueMapImage(cl_mem image, long[] region) {
    return new Command(CommandKind.MAP, "map", bytesOf(image, region));
  }

  static Command clEnqueueSVMMap(long size) {
    return new Command(CommandKind.MAP, "map", size);
  }

  /**
   * JOCL gives a mapped image's buffer a capacity that means nothing, so its bytes are not known.
   */
  static Command clEnqueueUnmapMemObject(cl_mem memobj, ByteBuffer mappedPtr) {
    boolean isBuffer = Info.of(memobj, CL.CL_MEM_TYPE).asInt() == CL.CL_MEM_OBJECT_BUFFER;
    return new Command(CommandKind.UNMAP, "unmap", isBuffer ? mappedPtr.capacity() : 0);
  }

  static Command clEnqueueSVMUnmap() {
    return new Command(CommandKind.UNMAP, "unmap", 0);
  }

  static Command clEnqueueMigrateMemObjects() {
    return new Command(CommandKind.MIGRATE, "migrate", 0);
  }

  static Command clEnqueueAcquireGLObjects() {
    return new Command(CommandKind.OTHER, "acquire GL", 0);
  }

  static Command clEnqueueReleaseGLObjects() {
    return new Command(CommandKind.OTHER, "release GL", 0);
  }

  private static long volume(long[] region) {
    return region[0] * region[1] * region[2];
  }

  private static long bytesOf(cl_mem image, long[] region) {
    return volume(region) * Allocations.pixelBytes(Jocl.BINDING, Jocl.handleOf(image));
  }
}
