package dev.warptime;

import dev.warptime.spi.Command;
import dev.warptime.spi.Device;
import dev.warptime.spi.Event;
import org.jspecify.annotations.Nullable;

/**
 * How a back end reports the calls that a program makes to a device. No method waits or throws.
 *
 * <pre>{@code
 * long start = DeviceCalls.now();
 * Event event = launch(kernel);
 * DeviceCalls.enqueued(device, new Command("kernel:push", 0), event, start, false);
 * }</pre>
 */
public final class DeviceCalls {
  private DeviceCalls() {}

  /** Returns the host's clock, to be read just before a command is enqueued. */
  public static long now() {
    return Recorder.recording().clock.nanos();
  }

  /**
   * Records a command, and charges it to the calling thread's open timers.
   *
   * @param event its event, which Warptime now owns; null to count the command and not time it
   * @param blocking whether the host has waited for it since {@code startNanos}
   */
  public static void enqueued(
      Device device, Command command, @Nullable Event event, long startNanos, boolean blocking) {
    ThreadRecorder recorder = recorder();
    long blocked = blocking ? recorder.clock.nanos() - startNanos : 0;
    recorder.addBlocked(blocked);
    PendingCommand.submit(recorder, device, command, event, startNanos, blocked);
  }

  /** Records a command that the device refused to take, with the name of the error. */
  public static void refused(Device device, Command command, String error) {
    PendingCommand.refuse(recorder(), device, command, error);
  }

  /**
   * Counts the time until the scope closes as waiting for a device. Outside any timer, the wait
   * gets a row of this name.
   */
  public static Scope waiting(String name) {
    if (!Profiler.isEnabled()) {
      return Unrecorded.SCOPE;
    }
    ThreadRecorder recorder = recorder();
    Scope row = recorder.innermostTimer() == null ? hostCall(name) : Unrecorded.SCOPE;
    long start = recorder.clock.nanos();
    return () -> {
      recorder.addBlocked(recorder.clock.nanos() - start);
      row.close();
    };
  }

  /** Times a call into the driver on the host alone, whatever the settings ask of other timers. */
  public static Scope hostCall(String name) {
    return Profiler.timer(name).hostOnly().open();
  }

  /** Charges device memory to the innermost open timer. Run the result, once, when it is freed. */
  public static Runnable allocated(long bytes) {
    ThreadRecorder recorder = recorder();
    return recorder.recording.memory.allocate(recorder.innermostTimer(), bytes);
  }

  /**
   * Says that the program's commands are being reported, so that a span with none is worth a note.
   */
  public static void expectCommands() {
    Recorder.recording().commands.expected = true;
  }

  /** Ends an attachment without waiting. The device is released once its results are in. */
  public static void detach(Attachment attachment) {
    if (Devices.detach(attachment)) {
      attachment.link.collect();
      attachment.link.release();
    }
  }

  /** Adds a sentence to the profile's notes, unless it is there already. */
  public static void note(String sentence) {
    Recorder.recording().notes.addOnce(sentence);
  }

  private static ThreadRecorder recorder() {
    return ThreadRecorders.current(Recorder.recording());
  }
}
