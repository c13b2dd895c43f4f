package com.acme;

import org.jocl.cl_command_queue;

/** Calls a native method directly. It has no library, so each call throws. */
public final class Unlinked {
  static native void transform(long size, cl_command_queue queue);

  native double reduce(cl_command_queue from, cl_command_queue to);

  public static void main(String[] arguments) {
    cl_command_queue queue = new Device().queue;
    for (Runnable call : new Runnable[] {() -> transform(4, queue), () -> new Unlinked().reduce(queue, null)}) {
      try {
        call.run();
      } catch (UnsatisfiedLinkError e) {
        System.out.println(e.getMessage());
      }
    }
  }
}
