package dev.warptime.examples;

import dev.warptime.Attachment;
import dev.warptime.internal.text.Grid;
import dev.warptime.internal.text.TerminalText;
import dev.warptime.opencl.OpenCL;
import java.util.List;
import org.jocl.CL;
import org.jocl.CLException;
import org.jocl.cl_command_queue;
import org.jocl.cl_device_id;

/**
 * Tries each of Warptime's ways of timing on every OpenCL device, and prints which work, how well
 * they agree with the host's clock, and what they cost. The exit status is 0 only if all work.
 */
@SuppressWarnings("WarptimeUnrecordedCall") // The queue is from plain JOCL.
public final class SelfCheck {
  private SelfCheck() {}

  /** Checks every device. */
  public static void main(String[] arguments) {
    System.setProperty("warptime.report", "none");
    print(
        "Warptime's self-check, on "
            + String.join(
                " ",
                System.getProperty("os.name"),
                System.getProperty("os.version"),
                System.getProperty("os.arch"))
            + " with "
            + System.getProperty("java.vm.name")
            + " "
            + Runtime.version());
    List<cl_device_id> devices = Gpu.devices(CL.CL_DEVICE_TYPE_ALL);
    boolean allWork = !devices.isEmpty();
    if (devices.isEmpty()) {
      print("No OpenCL device was found. Is a driver installed?");
    }
    for (cl_device_id device : devices) {
      try (Gpu gpu = new Gpu(device)) {
        allWork &= check(gpu);
      } catch (CLException e) {
        print("The check could not go on: " + e.getMessage());
        allWork = false;
      }
    }
    System.exit(allWork ? 0 : 1);
  }

  private static boolean check(Gpu gpu) {
    print("");
    print(
        "Device:   " + gpu.describe(CL.CL_DEVICE_NAME) + ", " + gpu.describe(CL.CL_DEVICE_VERSION));
    print(
        "Driver:   "
            + gpu.describe(CL.CL_DEVICE_VENDOR)
            + " "
            + gpu.describe(CL.CL_DRIVER_VERSION));
    print("Platform: " + gpu.describePlatform());
    cl_command_queue queue = gpu.newQueue(CL.CL_QUEUE_PROFILING_ENABLE);
    SpinKernel kernel = new SpinKernel(gpu, queue);
    AccuracyCheck accuracy = new AccuracyCheck(queue, kernel);
    CycleCheck cycles = new CycleCheck(gpu, queue);
    Attachment attachment = OpenCL.attach(queue);
    print(accuracy.run(cycles));
    print(new OverheadCheck(queue, kernel, cycles).run());
    attachment.close();
    CL.clReleaseCommandQueue(queue);
    accuracy.notes().forEach(note -> print("Note: " + note));
    return accuracy.allWork();
  }

  private static void print(Grid grid) {
    print("");
    grid.render().forEach(System.out::println);
  }

  private static void print(String line) {
    System.out.println(TerminalText.escape(line));
  }
}
