package dev.warptime.it;

/** Sets LWJGL up for the tests. */
final class Lwjgl {
  /** Does for a new JVM what {@link #findLibrary} does for this one. */
  static final String OPTION =
      System.getProperty("os.name").equals("Linux")
          ? "-Dorg.lwjgl.opencl.libname=libOpenCL.so.1"
          : "-Dorg.lwjgl.util.Debug=false";

  private Lwjgl() {}

  /** LWJGL looks for libOpenCL.so, which on Linux only a development package has. */
  static void findLibrary() {
    if (System.getProperty("os.name").equals("Linux")) {
      System.setProperty("org.lwjgl.opencl.libname", "libOpenCL.so.1");
    }
  }
}
