package dev.warptime;

import org.jspecify.annotations.Nullable;

/**
 * What a thread keeps from one recording to the next. Only that thread uses it, except to close a
 * use.
 */
final class ThreadContext {
  /**
   * Whether the thread is in a device's or listener's code. Timers there must not call it again.
   */
  boolean isInCallback;

  final @Nullable FailureCheck check = Recorder.SETTINGS.check() ? new FailureCheck() : null;

  /** How many of its open calls the listeners have heard of. */
  int observedDepth;

  private @Nullable Use innermost;

  Scope use(Attachment attachment) {
    Use use = new Use(attachment, innermostOpen());
    innermost = use;
    return use;
  }

  /** Returns the attachment of the innermost {@code use()} that is open. */
  @Nullable Attachment used() {
    Use use = innermostOpen();
    return use == null ? null : use.attachment;
  }

  private @Nullable Use innermostOpen() {
    while (innermost != null && innermost.closed) {
      innermost = innermost.outer;
    }
    return innermost;
  }

  /** Closing only sets a flag, so uses may end in any order, twice, or on any thread. */
  private static final class Use implements Scope {
    final Attachment attachment;
    final @Nullable Use outer;
    volatile boolean closed;

    Use(Attachment attachment, @Nullable Use outer) {
      this.attachment = attachment;
      this.outer = outer;
    }

    @Override
    public void close() {
      closed = true;
    }
  }
}
