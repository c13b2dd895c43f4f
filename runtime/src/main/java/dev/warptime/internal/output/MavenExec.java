package dev.warptime.internal.output;

/**
 * Ends a program that {@code mvn exec:java} runs inside Maven's JVM. Maven closes the program's
 * class loader long before any shutdown hook runs, but first it interrupts the program's daemon
 * threads and waits for them.
 */
final class MavenExec implements Runnable {
  private final ExitReport.Program program;

  private MavenExec(ExitReport.Program program) {
    this.program = program;
  }

  static void finishWith(ExitReport.Program program) {
    for (ThreadGroup group = Thread.currentThread().getThreadGroup();
        group != null;
        group = group.getParent()) {
      if (group.getClass().getName().startsWith("org.codehaus.mojo.exec.")) {
        Thread waiter = new Thread(group, new MavenExec(program), "warptime-exit");
        waiter.setDaemon(true);
        waiter.start();
        return;
      }
    }
  }

  @Override
  public void run() {
    try {
      Thread.sleep(Long.MAX_VALUE);
    } catch (InterruptedException programEnded) {
      program.finish();
    }
  }
}
