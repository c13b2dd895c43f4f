package dev.warptime.binding;

import dev.warptime.Attachment;
import dev.warptime.Profiler;
import dev.warptime.internal.backend.DivisionCheck;
import dev.warptime.spi.Device;
import dev.warptime.spi.Event;
import org.jspecify.annotations.Nullable;

/**
 * A command queue as a {@link Device}. A subclass makes the calls through its binding, and throws
 * if one fails. Making one calls no driver: most only serve as a map key.
 */
public abstract class OpenCLQueue implements Device {
  static final String NO_PROFILING =
      "the queue has no profiling. Create it with CL_QUEUE_PROFILING_ENABLE";

  private static final long CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE = 1;
  private static final long CL_QUEUE_PROFILING_ENABLE = 1 << 1;

  /** Enough that filling it outlasts a marker. */
  private static final long PROBE_BYTES = 1 << 20;

  /** The device that a queue feeds, by its {@code cl_device_id} and {@code CL_DEVICE_NAME}. */
  public record Processor(long id, String name) {
    @Override
    public String toString() {
      return name;
    }
  }

  private final long handle;

  // Read in retain(), before any other thread can see this object.
  private long properties;
  private @Nullable Processor processor;

  /** Stands for the queue with this native handle. */
  protected OpenCLQueue(long handle) {
    this.handle = handle;
  }

  /** Returns {@code CL_QUEUE_PROPERTIES}. */
  protected abstract long queryProperties();

  /** Describes {@code CL_QUEUE_DEVICE}. */
  protected abstract Processor queryProcessor();

  /** Returns {@code CL_QUEUE_REFERENCE_COUNT}. */
  protected abstract int queryReferences();

  /** Calls {@code clRetainCommandQueue}. */
  protected abstract void retainQueue();

  /** Enqueues a marker. */
  protected abstract Event enqueueMarker();

  /** Enqueues the filling of a new buffer, and releases the buffer. */
  protected abstract Event enqueueFill(long bytes);

  /**
   * Attaches a queue that the program says is valid.
   *
   * @param name null for the name of its device
   * @throws IllegalArgumentException if the driver says that it is not valid
   */
  public final Attachment attach(@Nullable String name) {
    try {
      describe();
    } catch (RuntimeException e) {
      throw new IllegalArgumentException(
          "0x" + Long.toHexString(handle) + " is not a valid queue: " + e.getMessage(), e);
    }
    Attachment attachment = Profiler.attach(name == null ? toString() : name, this);
    DivisionCheck.run();
    return attachment;
  }

  private void describe() {
    properties = queryProperties();
    processor = queryProcessor();
  }

  @Override
  public final void retain() {
    describe();
    retainQueue();
  }

  @Override
  public final @Nullable Object hardware() {
    return processor;
  }

  /**
   * {@code clFinish} succeeds after a command has failed, but on some drivers a marker does not.
   */
  @Override
  public final void verify() throws Exception {
    Event marker = enqueueMarker();
    try {
      await();
      marker.hasEnded();
    } finally {
      marker.release();
    }
  }

  @Override
  public final Event fence() {
    requireSpans();
    return enqueueMarker();
  }

  @Override
  public final Event probe() {
    requireSpans();
    return enqueueFill(PROBE_BYTES);
  }

  private void requireSpans() {
    if ((properties & CL_QUEUE_PROFILING_ENABLE) == 0) {
      throw new UnsupportedOperationException(NO_PROFILING);
    }
    if ((properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0) {
      throw new UnsupportedOperationException(
          "the queue is out-of-order, so fences do not bracket a call's work. Use an in-order"
              + " queue, sync = true, or ProfiledCL with span = false");
    }
  }

  @Override
  public final boolean isOrphaned() {
    return queryReferences() == 1;
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof OpenCLQueue that && handle == that.handle;
  }

  @Override
  public final int hashCode() {
    return Long.hashCode(handle);
  }

  @Override
  public final String toString() {
    return String.valueOf(processor);
  }
}
