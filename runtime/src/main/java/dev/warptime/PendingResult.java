package dev.warptime;

/** A figure that a device has yet to deliver. Only {@link #await} may wait or throw. */
interface PendingResult {

  /** If the device has finished, records the outcome, frees the events and returns true. */
  boolean tryCollect();

  /** Returns when the device has finished. */
  void await();

  /** Frees the events without recording a figure. */
  void discard();
}
