package com.acme;

import org.jocl.blast.CLBlast;
import org.jocl.cl_mem;

/** Calls a native library, whose kernels never pass through Java. */
public final class Blast {
  public static void main(String[] arguments) {
    Device device = new Device();
    cl_mem x = device.upload(1, 2, 3, 4);
    cl_mem y = device.upload(1, 1, 1, 1);
    for (int i = 0; i < 2; i++) {
      CLBlast.CLBlastSaxpy(4, 10, x, 0, 1, y, 0, 1, device.queue, null);
    }
    device.print(y);
  }
}
