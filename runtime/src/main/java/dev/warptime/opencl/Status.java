package dev.warptime.opencl;

import org.jocl.CL;
import org.jocl.CLException;

/** Makes a JOCL call throw on failure whether or not the program has enabled JOCL's exceptions. */
final class Status {
  private Status() {}

  static void check(int status) {
    if (status != CL.CL_SUCCESS) {
      throw new CLException(CL.stringFor_errorCode(status), status);
    }
  }
}
