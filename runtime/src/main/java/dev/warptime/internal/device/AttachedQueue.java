package dev.warptime.internal.device;

/** A queue that timers can choose by a name. It holds a lease until it is detached. */
public final class AttachedQueue {
  public final String name;
  final HeldQueue queue;

  AttachedQueue(String name, HeldQueue queue) {
    this.name = name;
    this.queue = queue;
  }

  @Override
  public String toString() {
    return name;
  }
}
