package dev.warptime.benchmarks;

import static dev.warptime.benchmarks.Scores.format;

import dev.warptime.internal.text.Grid;
import java.util.List;
import org.openjdk.jmh.runner.RunnerException;

/** Runs Warptime's cases and its peers' together, and prints them against the floor. */
final class CallReport {
  private CallReport() {}

  static void print() throws RunnerException {
    String unsupported = Runtime.version().feature() < 25 ? "jfrMethodTiming|VirtualThread" : "^$";
    Scores scores = Scores.measure(List.of(CallBenchmark.class, PeerBenchmark.class), unsupported);
    Grid grid = new Grid("Case", List.of("ns a call", "x floor", "x subclass", "bytes a call"));
    for (String name : scores.fastestFirst()) {
      double nanos = scores.nanos(name);
      grid.add(
          0,
          name,
          List.of(
              format(nanos, 1),
              format(nanos / scores.nanos("twoClockReads"), 2),
              format(nanos / scores.nanos("subclass"), 2),
              format(scores.bytes(name), 0)));
    }
    grid.render().forEach(System.out::println);
  }
}
