package dev.warptime.internal.listen;

import jdk.jfr.FlightRecorder;
import jdk.jfr.FlightRecorderListener;
import org.jspecify.annotations.Nullable;

/** Keeps {@link FlightEvents} listening for as long as a recording asks for them, and no longer. */
public final class FlightWatch implements FlightRecorderListener, Runnable {
  private final Listeners listeners;
  private final Listeners.Host host;
  private volatile @Nullable Runnable collect;

  private @Nullable FlightEvents listening;
  private volatile boolean stopped;

  public FlightWatch(Listeners listeners, Listeners.Host host) {
    this.listeners = listeners;
    this.host = host;
  }

  /**
   * Loading Flight Recorder takes 15 ms, which a first timed call waits for only if it is in use.
   */
  public void start() {
    if (FlightRecorder.isInitialized()) {
      run();
    } else {
      Thread thread = new Thread(this, "warptime-jfr");
      thread.setDaemon(true);
      thread.start();
    }
  }

  /** Until this, Flight Recorder keeps Warptime's classes alive. */
  public void stop() {
    stopped = true;
    FlightRecorder.removeListener(this);
    Runnable registered = collect;
    if (registered != null) {
      FlightEvents.unregister(registered);
    }
    update();
  }

  @Override
  public void run() {
    FlightRecorder.addListener(this);
    if (stopped) {
      stop();
    }
  }

  @Override
  public void recorderInitialized(FlightRecorder recorder) {
    collect = host::collectCommands;
    FlightEvents.register(collect);
    update();
  }

  @Override
  public void recordingStateChanged(jdk.jfr.Recording changed) {
    update();
  }

  private synchronized void update() {
    boolean wanted = !stopped && FlightEvents.areWanted();
    if (wanted && listening == null) {
      listening = new FlightEvents();
      listeners.add(listening);
    } else if (!wanted && listening != null) {
      listeners.remove(listening);
      listening = null;
    }
  }
}
