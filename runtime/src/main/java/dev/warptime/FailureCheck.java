package dev.warptime;

import dev.warptime.spi.Command;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The setting {@code check} for one thread: after each timed call, waits and looks for a failure.
 */
final class FailureCheck {
  /** Tells the enqueuing thread of a command's failure, whichever thread finds it. */
  record Witness(FailureCheck check, String position) {
    void report(Command command, String error) {
      check.firstFailure.compareAndSet(
          null,
          "command \"" + command.name() + "\", enqueued at " + position + ", failed with " + error);
    }
  }

  private final AtomicReference<@Nullable String> firstFailure = new AtomicReference<>();

  /** The devices that this thread has sent commands to since its last check. */
  private final Set<DeviceLink> touched = new LinkedHashSet<>();

  /** Returns a witness for the command being enqueued, if a timed call will check on it. */
  static @Nullable Witness witness(ThreadRecorder recorder, @Nullable DeviceLink link) {
    FailureCheck check = recorder.choice.check;
    if (check == null || recorder.innermostTimer() == null) {
      return null;
    }
    if (link != null) {
      check.touched.add(link);
    }
    return new Witness(check, SourcePosition.ofCaller());
  }

  /** Waits for a call's devices, and returns what to throw if a command failed. */
  @Nullable DeviceException after(TimerName timer, List<DeviceLink> chosen) {
    Set<DeviceLink> links = new LinkedHashSet<>(chosen);
    links.addAll(touched);
    touched.clear();
    String deviceFailure = null;
    for (DeviceLink link : links) {
      if (link.tryAcquire()) {
        String failure = link.verify();
        deviceFailure = deviceFailure != null ? deviceFailure : failure;
        link.collect();
        link.release();
      }
    }
    String commandFailure = firstFailure.getAndSet(null);
    String failure = commandFailure != null ? commandFailure : deviceFailure;
    return failure == null
        ? null
        : new DeviceException(timer + ", called at " + SourcePosition.ofCaller() + ": " + failure);
  }
}
