package dev.warptime;

/** A device command failed. Thrown under the setting {@code check}, and by {@code OpenCL.check}. */
public final class DeviceException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Makes an exception whose message names the command and the error. */
  public DeviceException(String message) {
    super(message);
  }
}
