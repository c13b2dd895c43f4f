package dev.warptime.spi;

/** The progress of one command on a {@link Device}. No method may wait. */
public interface Event {

  /**
   * Returns whether the command has ended.
   *
   * @throws RuntimeException if it failed; the message is shown to the user
   */
  boolean hasEnded();

  /** Returns the device's clock at the end of the command, once it {@link #hasEnded}. */
  long endNanos();

  /** Frees the event. Called exactly once, and last. */
  void release();
}
