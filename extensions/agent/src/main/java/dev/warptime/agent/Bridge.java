package dev.warptime.agent;

/**
 * A package of Warptime that links against a binding of OpenCL, of which the program has its own
 * copy.
 */
enum Bridge {
  JOCL("dev/warptime/opencl/", "OpenCL", "org.jocl.CL"),
  LWJGL("dev/warptime/lwjgl/", "LwjglCL", "org.lwjgl.opencl.CLCapabilities");

  final String prefix;

  /**
   * One class of the package, and one of the binding. They are loaded unchanged, so neither may
   * need rewriting.
   */
  final String ownClass;

  final String bindingClass;

  Bridge(String prefix, String ownClass, String bindingClass) {
    this.prefix = prefix;
    this.ownClass = prefix.replace('/', '.') + ownClass;
    this.bindingClass = bindingClass;
  }
}
