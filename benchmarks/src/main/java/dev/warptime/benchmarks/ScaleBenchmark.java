package dev.warptime.benchmarks;

import static dev.warptime.benchmarks.Scores.format;

import dev.warptime.NamedTimer;
import dev.warptime.Profiler;
import dev.warptime.annotation.Timed;
import dev.warptime.internal.text.Grid;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * First calls, memory and snapshots as timers, threads and depth grow tenfold, each in a fresh JVM.
 */
final class ScaleBenchmark {
  static class Subject {
    @Timed
    void call() {}
  }

  private ScaleBenchmark() {}

  static void report() throws IOException, InterruptedException {
    System.out.println(
        "First timed call in a new JVM: "
            + format(FreshJvm.medians(11, ScaleBenchmark.class, "first")[0], 1)
            + " ms");
    Grid grid = new Grid("Case", List.of("first calls, ms", "retained, kB", "snapshot, ms"));
    for (String sizes :
        List.of(
            "timers 1000",
            "timers 10000",
            "depth 1000",
            "depth 10000",
            "threads 100",
            "threads 1000")) {
      double[] figures = FreshJvm.medians(3, ScaleBenchmark.class, sizes.split(" "));
      grid.add(
          0, sizes, List.of(format(figures[0], 1), format(figures[1], 0), format(figures[2], 1)));
    }
    grid.render().forEach(System.out::println);
  }

  /** Prints the figures of one case. */
  public static void main(String[] arguments) {
    long start = System.nanoTime();
    if (arguments[0].equals("first")) {
      new TimedScaleBenchmark_Subject().call();
      long nanos = System.nanoTime() - start;
      System.out.println(nanos / 1e6);
      return;
    }
    Profiler.timer("warm").open().close();
    Profiler.snapshot();
    long heap = heapInUse();
    start = System.nanoTime();
    record(arguments[0], Integer.parseInt(arguments[1]));
    long recordNanos = System.nanoTime() - start;
    long retained = heapInUse() - heap;
    start = System.nanoTime();
    Profiler.snapshot();
    System.out.println(
        recordNanos / 1e6 + " " + retained / 1e3 + " " + (System.nanoTime() - start) / 1e6);
  }

  private static void record(String dimension, int size) {
    List<NamedTimer> timers =
        IntStream.range(0, dimension.equals("threads") ? 100 : size)
            .mapToObj(i -> Profiler.timer("t" + i))
            .toList();
    Runnable callEach = () -> timers.forEach(timer -> timer.open().close());
    switch (dimension) {
      case "timers" -> callEach.run();
      case "depth" -> {
        timers.forEach(NamedTimer::start);
        IntStream.range(0, size).forEach(i -> timers.get(size - 1 - i).stop());
      }
      default ->
          Stream.generate(() -> onLastingThread(callEach))
              .limit(size)
              .toList()
              .forEach(CompletableFuture::join);
    }
  }

  private static CompletableFuture<Void> onLastingThread(Runnable body) {
    return CompletableFuture.runAsync(
        body,
        task -> {
          Thread thread =
              new Thread(
                  () -> {
                    task.run();
                    new Semaphore(0).acquireUninterruptibly();
                  });
          thread.setDaemon(true);
          thread.start();
        });
  }

  private static long heapInUse() {
    System.gc();
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}
