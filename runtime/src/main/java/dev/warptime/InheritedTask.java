package dev.warptime;

/**
 * A task whose timers hang in the tree from the place that submitted it, whichever thread runs it.
 */
final class InheritedTask implements Runnable {
  private final Runnable task;
  private final Site site;
  private final long recordingOrigin;

  private InheritedTask(Runnable task, Recording recording) {
    this.task = task;
    this.site = ThreadRecorders.current(recording).site();
    this.recordingOrigin = recording.originEpochNanos;
  }

  static Runnable of(Runnable task) {
    Recording recording = Recorder.active();
    return recording == null ? task : new InheritedTask(task, recording);
  }

  @Override
  public void run() {
    Recording recording = Recorder.active();
    if (recording == null || recording.originEpochNanos != recordingOrigin) {
      task.run();
    } else {
      ThreadRecorders.current(recording).careful.runAt(site, task);
    }
  }

  @Override
  public String toString() {
    return task.toString();
  }
}
