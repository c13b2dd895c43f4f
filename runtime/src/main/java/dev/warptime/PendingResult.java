package dev.warptime;

/** A figure that a device has yet to deliver. No method waits, and none throws. */
interface PendingResult {

  /** If the device has finished, records the outcome, frees the events and returns true. */
  boolean tryCollect();

  /** Frees the events without recording a figure. */
  void discard();
}
