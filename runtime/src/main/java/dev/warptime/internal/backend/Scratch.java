package dev.warptime.internal.backend;

import dev.warptime.spi.Event;

/**
 * A small buffer of one queue's own, whose filling serves as a fence. Made on first use.
 * Thread-safe.
 */
public final class Scratch {
  private final Binding binding;
  private final long queue;
  private long buffer;

  public Scratch(Binding binding, long queue) {
    this.binding = binding;
    this.queue = queue;
  }

  /** Enqueues a fill, which is of the same size each time. */
  public synchronized Event fill(long bytes) {
    if (buffer == 0) {
      buffer = binding.newBuffer(queue, bytes);
    }
    return binding.fill(queue, buffer, bytes);
  }

  /** The driver keeps the buffer until its fills have ended. */
  public synchronized void release() {
    long made = buffer;
    buffer = 0;
    if (made != 0) {
      binding.releaseBuffer(made);
    }
  }
}
