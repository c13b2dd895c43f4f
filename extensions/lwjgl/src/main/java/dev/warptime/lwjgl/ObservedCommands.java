package dev.warptime.lwjgl;

import dev.warptime.internal.backend.Allocations;
import dev.warptime.internal.backend.KernelNames;
import dev.warptime.profile.CommandKind;
import dev.warptime.spi.Command;

/** The row and the bytes of each {@code clEnqueue} call, from its C function's arguments. */
final class ObservedCommands {
  private ObservedCommands() {}

  static Command of(DriverCall call) {
    return switch (call.function) {
      case "clEnqueueNDRangeKernel", "clEnqueueTask" ->
          KernelNames.commandOf(LwjglBinding.INSTANCE, call.get(1), LwjglBinding.INSTANCE);
      case "clEnqueueNativeKernel" -> new Command(CommandKind.KERNEL, "native kernel", 0);
      case "clEnqueueReadBuffer" -> new Command("read", call.get(4));
      case "clEnqueueReadBufferRect" -> new Command("read", volume(call, 5));
      case "clEnqueueReadImage" -> new Command("read", imageBytes(call, 1, 4));
      case "clEnqueueWriteBuffer" -> new Command("write", call.get(4));
      case "clEnqueueWriteBufferRect" -> new Command("write", volume(call, 5));
      case "clEnqueueWriteImage" -> new Command("write", imageBytes(call, 1, 4));
      case "clEnqueueCopyBuffer" -> new Command("copy", call.get(5));
      case "clEnqueueCopyBufferRect" -> new Command("copy", volume(call, 5));
      case "clEnqueueCopyImage" -> new Command("copy", imageBytes(call, 1, 5));
      case "clEnqueueCopyImageToBuffer" -> new Command("copy", imageBytes(call, 1, 4));
      case "clEnqueueCopyBufferToImage" -> new Command("copy", imageBytes(call, 2, 5));
      case "clEnqueueSVMMemcpy" -> new Command("copy", call.get(4));
      case "clEnqueueFillBuffer" -> new Command("fill", call.get(5));
      case "clEnqueueFillImage" -> new Command("fill", imageBytes(call, 1, 4));
      case "clEnqueueSVMMemFill" -> new Command("fill", call.get(4));
      case "clEnqueueMapBuffer" -> new Command("map", call.get(5));
      case "clEnqueueMapImage" -> new Command("map", imageBytes(call, 1, 5));
      case "clEnqueueSVMMap" -> new Command("map", call.get(4));
      case "clEnqueueUnmapMemObject" -> new Command("unmap", Mappings.bytesAt(call.get(2)));
      case "clEnqueueSVMUnmap" -> new Command("unmap", 0);
      case "clEnqueueMigrateMemObjects", "clEnqueueSVMMigrateMem" -> new Command("migrate", 0);
      case "clEnqueueAcquireGLObjects" -> other("acquire GL");
      case "clEnqueueReleaseGLObjects" -> other("release GL");
      case "clEnqueueMarker", "clEnqueueMarkerWithWaitList" -> other("marker");
      case "clEnqueueBarrier", "clEnqueueBarrierWithWaitList", "clEnqueueWaitForEvents" ->
          other("barrier");
      case "clEnqueueSVMFree" -> other("free");
      default -> other(call.function);
    };
  }

  static boolean isBlocking(DriverCall call) {
    return switch (call.function) {
      case "clEnqueueSVMMemcpy", "clEnqueueSVMMap" -> call.get(1) != 0;
      default ->
          (call.function.startsWith("clEnqueueRead")
                  || call.function.startsWith("clEnqueueWrite")
                  || isMap(call))
              && call.get(2) != 0;
    };
  }

  /** Such a call returns an address, and has one more argument for its status. */
  static boolean isMap(DriverCall call) {
    return call.function.startsWith("clEnqueueMap");
  }

  /** Such a command is counted and not timed, since its event may span a wait. */
  static boolean doesNoWork(DriverCall call) {
    return call.function.startsWith("clEnqueueMarker")
        || call.function.startsWith("clEnqueueBarrier")
        || call.function.equals("clEnqueueWaitForEvents")
        || call.function.equals("clEnqueueSVMFree");
  }

  private static Command other(String name) {
    return new Command(CommandKind.OTHER, name, 0);
  }

  private static long volume(DriverCall call, int region) {
    return call.element(region, 0) * call.element(region, 1) * call.element(region, 2);
  }

  private static long imageBytes(DriverCall call, int image, int region) {
    return volume(call, region) * Allocations.pixelBytes(LwjglBinding.INSTANCE, call.get(image));
  }
}
