package dev.warptime;

import dev.warptime.internal.device.AttachedQueue;
import java.util.function.Supplier;

/**
 * A device that timers know about, from {@code attach} until {@code close}.
 *
 * <pre>{@code
 * try (Attachment gpu = OpenCL.attach(queue)) {
 *   solver.step();
 * }
 * }</pre>
 */
public final class Attachment implements AutoCloseable {
  private final AttachedQueue queue;
  private final Supplier<Scope> use;
  private final Runnable close;

  Attachment(AttachedQueue queue, Supplier<Scope> use, Runnable close) {
    this.use = use;
    this.close = close;
    this.queue = queue;
  }

  /** Returns the name by which timers choose this device. */
  public String name() {
    return queue.name();
  }

  /** Makes this the device of the calling thread's timers, until the scope is closed. */
  public Scope use() {
    return use.get();
  }

  /**
   * Collects the device's results, waiting up to three seconds for them, and lets go of it. Results
   * that take longer still join the profile when they arrive. Closing again does nothing.
   */
  @Override
  public void close() {
    close.run();
  }

  @Override
  public String toString() {
    return queue.name();
  }
}
