package dev.warptime.internal.listen;

import dev.warptime.spi.Listener;
import java.util.List;

/** One call as the listeners hear of it. */
public final class Observation {
  private final Listeners listeners;
  private final List<Listener> audience;
  private final CallbackState thread;
  private final String name;
  private final int depth;

  /** Tells the present listeners that a call is about to be entered. */
  public Observation(Listeners listeners, CallbackState thread, String name) {
    this.listeners = listeners;
    this.audience = listeners.present();
    this.thread = thread;
    this.name = name;
    this.depth = thread.depth++;
    listeners.tell(audience, thread, listener -> listener.entered(name, depth));
  }

  /** Tells the same listeners that it has ended. */
  public void end(boolean failed) {
    thread.depth = depth;
    listeners.tell(audience, thread, listener -> listener.exited(name, depth, failed));
  }
}
