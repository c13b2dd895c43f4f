package dev.warptime.benchmarks;

import static dev.warptime.benchmarks.Scores.format;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableSortedMultiset;
import com.google.common.collect.Multimaps;
import com.google.common.hash.Hashing;
import com.google.common.reflect.ClassPath;
import dev.warptime.annotation.Timed;
import dev.warptime.internal.text.Grid;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/**
 * What the agent adds to a program's start, and to a busy library of which every method is matched.
 */
final class AgentBenchmark {
  static final String AGENT = "-javaagent:extensions/agent/target/warptime-agent.jar";

  private static final int WARM_UP_SECONDS = 7;
  private static final int MEASURED_SECONDS = 2;

  private AgentBenchmark() {}

  static void report() throws IOException, InterruptedException {
    Map<String, List<String>> ways = new LinkedHashMap<>();
    ways.put("no agent", List.of());
    ways.put("agent", List.of(AGENT));
    ways.put("agent, all of Guava", List.of(AGENT + "=com.google.common.*"));
    if (Runtime.version().feature() >= 25) {
      ways.put(
          "JFR, the same classes",
          List.of(
              "-Xlog:jfr+startup=off", "-XX:StartFlightRecording:method-timing=" + guavaClasses()));
    }
    Grid grid = new Grid("Case", List.of("first result, ms", "warm, us a round", "x no agent"));
    double baseline = 0;
    for (Map.Entry<String, List<String>> way : ways.entrySet()) {
      double start = FreshJvm.medians(7, way.getValue(), Program.class)[0];
      double warm = FreshJvm.medians(3, way.getValue(), Program.class, "warm")[0];
      baseline = baseline == 0 ? warm : baseline;
      grid.add(
          0, way.getKey(), List.of(format(start, 0), format(warm, 2), format(warm / baseline, 2)));
    }
    grid.render().forEach(System.out::println);
  }

  /** JFR has no patterns. These are the packages that the program uses. */
  private static String guavaClasses() throws IOException {
    return ClassPath.from(AgentBenchmark.class.getClassLoader()).getAllClasses().stream()
        .map(ClassPath.ClassInfo::getName)
        .filter(name -> name.matches("com\\.google\\.common\\.(base|collect|hash)\\.[\\w$]+"))
        .collect(Collectors.joining(";"));
  }

  /**
   * Prints the milliseconds from the JVM's start to its first result, or with an argument a warm
   * round's microseconds.
   */
  static final class Program {
    private static final int ROUNDS_IN_A_BATCH = 1000;

    private Program() {}

    @Timed
    static String first() {
      return round("seed");
    }

    private static String round(String text) {
      ImmutableSortedMultiset<String> pieces =
          ImmutableSortedMultiset.copyOf(Splitter.fixedLength(2).split(text));
      ImmutableListMultimap<Integer, String> byCount = Multimaps.index(pieces, pieces::count);
      return Hashing.murmur3_128()
          .hashUnencodedChars(Joiner.on(',').withKeyValueSeparator('=').join(byCount.asMap()))
          .toString();
    }

    public static void main(String[] arguments) {
      @SuppressWarnings("WarptimeUntimedCall") // The agent times it.
      String text = first();
      if (arguments.length == 0) {
        long now = System.currentTimeMillis();
        System.out.println(now - ManagementFactory.getRuntimeMXBean().getStartTime());
        return;
      }
      List<Double> batches = new ArrayList<>();
      long warmAt = System.nanoTime() + TimeUnit.SECONDS.toNanos(WARM_UP_SECONDS);
      for (long start = System.nanoTime();
          start - warmAt < TimeUnit.SECONDS.toNanos(MEASURED_SECONDS);
          start = System.nanoTime()) {
        for (int i = 0; i < ROUNDS_IN_A_BATCH; i++) {
          text = round(text);
        }
        if (start - warmAt > 0) {
          batches.add((System.nanoTime() - start) / 1e3 / ROUNDS_IN_A_BATCH);
        }
      }
      System.out.println(Scores.median(batches));
    }
  }
}
