package dev.warptime;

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
  final DeviceLink link;
  private final String name;

  Attachment(String name, DeviceLink link) {
    this.name = name;
    this.link = link;
  }

  /** Returns the name by which timers choose this device. */
  public String name() {
    return name;
  }

  /** Makes this the device of the calling thread's timers, until the scope is closed. */
  public Scope use() {
    return ThreadRecorders.current(Recorder.recording()).context.use(this);
  }

  /**
   * Collects the device's results, waiting up to three seconds for them, and lets go of it. Results
   * that take longer still join the profile when they arrive. Closing again does nothing.
   */
  @Override
  public void close() {
    if (Devices.detach(this)) {
      Drain.beforeClose(link);
      link.noteIfOrphaned();
      link.release();
    }
  }

  @Override
  public String toString() {
    return name;
  }
}
