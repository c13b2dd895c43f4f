package dev.warptime.it;

import dev.warptime.examples.Gpu;
import org.jocl.CLException;
import org.junit.jupiter.api.Assumptions;

/** Not every driver has every version of OpenCL C: PoCL 7 lacks 2.0. */
public final class BuildOptions {
  private BuildOptions() {}

  /** Skips a test if the driver builds not even an empty kernel with these options. */
  public static void assumeAccepted(Gpu gpu, String options) {
    try {
      gpu.build("kernel void nothing() {}", options);
    } catch (CLException e) {
      Assumptions.abort("This driver refuses " + options);
    }
  }
}
