package dev.warptime.benchmarks;

import static dev.warptime.benchmarks.Scores.format;

import dev.warptime.NamedTimer;
import dev.warptime.Profiler;
import dev.warptime.Scope;
import dev.warptime.annotation.Timed;
import dev.warptime.text.Grid;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.runner.RunnerException;

/** What timing adds to a call of an almost empty method. */
@State(org.openjdk.jmh.annotations.Scope.Thread)
public class CallBenchmark {
  private static final NamedTimer TIMER = Profiler.timer("manual");
  private static final Timer MICROMETER =
      Timer.builder("micrometer").publishPercentiles(0.5, 0.99).register(new SimpleMeterRegistry());

  static class Counter {
    private int count;

    @Timed
    int next() {
      return ++count;
    }
  }

  @Timed
  interface Sequence {
    int next();
  }

  private final Counter bare = new Counter();
  private final Counter subclass = new TimedCallBenchmark_Counter();
  private final Sequence wrapped = TimedCallBenchmark_Sequence.wrap(bare::next);

  @Benchmark
  public long twoClockReads() {
    long start = System.nanoTime();
    int result = bare.next();
    return System.nanoTime() - start + result;
  }

  @Benchmark
  public int subclass() {
    return subclass.next();
  }

  @Benchmark
  public int wrappedInterface() {
    return wrapped.next();
  }

  @Benchmark
  @SuppressWarnings("try")
  public int scope() {
    try (Scope scope = TIMER.open()) {
      return bare.next();
    }
  }

  @Benchmark
  public int startStop() {
    TIMER.start();
    int result = bare.next();
    TIMER.stop();
    return result;
  }

  @Benchmark
  public int micrometer() {
    long start = System.nanoTime();
    int result = bare.next();
    MICROMETER.record(System.nanoTime() - start, TimeUnit.NANOSECONDS);
    return result;
  }

  static void report() throws RunnerException {
    Scores scores = Scores.measure(CallBenchmark.class);
    Grid grid = new Grid("Case", List.of("ns a call", "x floor", "bytes a call"));
    for (String name :
        List.of(
            "twoClockReads", "subclass", "wrappedInterface", "scope", "startStop", "micrometer")) {
      double nanos = scores.nanos(name);
      double ratio = nanos / scores.nanos("twoClockReads");
      grid.add(0, name, List.of(format(nanos, 1), format(ratio, 2), format(scores.bytes(name), 2)));
    }
    grid.render().forEach(System.out::println);
  }
}
