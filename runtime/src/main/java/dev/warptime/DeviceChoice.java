package dev.warptime;

import org.jspecify.annotations.Nullable;

/** One thread's standing with the devices. Only that thread uses it. */
final class DeviceChoice {
  /** The attachment of the innermost open {@code use()}. */
  @Nullable Attachment used;

  /** Whether the thread is in a device's own code. Timers there must not call it again. */
  boolean isInsideDevice;

  Scope use(Attachment attachment) {
    Use use = new Use(used);
    used = attachment;
    return use;
  }

  private final class Use implements Scope {
    private final Thread thread = Thread.currentThread();
    private final @Nullable Attachment previous;
    private boolean closed;

    Use(@Nullable Attachment previous) {
      this.previous = previous;
    }

    @Override
    public void close() {
      if (closed || thread != Thread.currentThread()) {
        Recorder.recording().notes.add("A use() was closed twice, or on another thread.");
      } else {
        closed = true;
        used = previous;
      }
    }
  }
}
