package dev.warptime.agent;

import org.objectweb.asm.tree.ClassNode;

/**
 * One kind of change to a class. It adds no member, so that reflection and serial forms stay as
 * they are.
 */
interface Rewrite {
  /** A quick look, to save parsing most classes. */
  boolean mayApply(ClassFile file);

  /**
   * Returns whether it changed anything. Frames are expanded, and stack sizes are computed
   * afterwards.
   */
  boolean apply(ClassNode type, Loader loader);
}
