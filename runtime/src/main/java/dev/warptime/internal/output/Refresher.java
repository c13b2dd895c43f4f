package dev.warptime.internal.output;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;

/** Keeps a publisher's files current while the program runs. Thread-safe. */
public final class Refresher<T> implements Runnable {
  /** What the files should hold. */
  public interface Latest<T> {
    /** Returns it as it is now, or nothing if the files should stay as they are. */
    Optional<T> get() throws IOException;
  }

  /** However large the profile grows, rounds take no more than a tenth of one core. */
  private static final int REST_IN_COSTS = 9;

  private final Pacer pacer = new Pacer(REST_IN_COSTS);
  private final Publisher<T> publisher;
  private final Latest<T> latest;

  public Refresher(Publisher<T> publisher, Latest<T> latest) {
    this.publisher = publisher;
    this.latest = latest;
  }

  /** Starts rounds on a daemon thread, unless there is no file to write. */
  public void start(Duration delay, Duration period) {
    if (publisher.hasFiles()) {
      pacer.repeat("warptime-every", delay, period, this);
    }
  }

  /** Ends the rounds. The publisher sees to it that one under way does not undo its last write. */
  public void stop() {
    pacer.stop();
  }

  @Override
  public void run() {
    try {
      latest.get().ifPresent(publisher::refresh);
    } catch (IOException | RuntimeException | Error e) {
      publisher.warnOnce("cannot bring the files up to date: " + AtomicFile.reason(e));
    }
  }
}
