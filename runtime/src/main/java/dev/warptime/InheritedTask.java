package dev.warptime;

import dev.warptime.internal.totals.Site;

/**
 * A task whose timers hang in the tree from the place that submitted it, whichever thread runs it.
 */
final class InheritedTask implements Runnable {
  private final Engine engine;
  private final Runnable task;
  private final Site site;
  private final int recordingNumber;

  private InheritedTask(Engine engine, Runnable task) {
    TimedThread submitter = engine.thread();
    this.engine = engine;
    this.task = task;
    this.site = submitter.site();
    this.recordingNumber = submitter.recording.number;
    site.addTask();
  }

  static Runnable of(Engine engine, Runnable task) {
    return engine.isEnabled() ? new InheritedTask(engine, task) : task;
  }

  @Override
  public void run() {
    TimedThread thread = engine.isEnabled() ? engine.thread() : null;
    if (thread == null || thread.recording.number != recordingNumber) {
      task.run();
    } else {
      thread.careful.runAt(site, task);
    }
  }

  @Override
  public String toString() {
    return task.toString();
  }
}
