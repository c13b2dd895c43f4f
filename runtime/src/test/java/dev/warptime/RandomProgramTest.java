package dev.warptime;

import static com.google.common.truth.Truth.assertThat;

import dev.warptime.profile.Row;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs seeded random programs, and compares each row with a plain model of the accounting rules.
 */
class RandomProgramTest extends RecordingFixture {
  private static final class Expected {
    long calls;
    long failures;
    long inclusive;
    long exclusive;
    long blocked;
    long max;
    int open;

    List<Long> figures() {
      return List.of(calls, failures, inclusive, exclusive, blocked, max);
    }
  }

  private final Map<String, Expected> model = new TreeMap<>();
  private SimulatedDevice gpu;
  private Random random;
  private long waited;

  static IntStream seeds() {
    return IntStream.range(0, 40);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void rowsMatchTheModel(int seed) {
    random = new Random(seed);
    gpu =
        new SimulatedDevice(clock) {
          @Override
          public void await() {
            long start = clock.peek();
            super.await();
            waited += clock.peek() - start;
          }
        };
    attach("gpu", gpu);
    for (int i = 0; i < (seed < 4 ? 20_000 : 200); i++) {
      body(0);
    }

    Map<String, List<Long>> expected = new TreeMap<>();
    model.forEach((name, figures) -> expected.put(name, figures.figures()));
    Map<String, List<Long>> actual = new TreeMap<>();
    for (Row r : Profiler.snapshot().rows()) {
      actual.put(
          r.name(),
          List.of(
              r.calls(),
              r.failures(),
              r.inclusiveNanos(),
              r.exclusiveNanos(),
              r.blockedNanos(),
              r.maxNanos()));
    }
    assertThat(actual).containsExactlyEntriesIn(expected);
    assertThatNotes().isEmpty();
  }

  /** Returns the time taken by the timers that it called directly. */
  private long body(int depth) {
    long callees = 0;
    for (int steps = random.nextInt(4); steps > 0; steps--) {
      int choice = random.nextInt(depth < 8 ? 8 : 2);
      if (choice == 0) {
        clock.advance(random.nextInt(1000));
      } else if (choice == 1) {
        gpu.enqueue(random.nextInt(1000));
      } else if (choice == 2) {
        Scope region = Profiler.region("r" + random.nextInt(2));
        callees += body(depth + 1);
        region.close();
      } else {
        callees += timedCall(depth + 1);
      }
    }
    return callees;
  }

  private long timedCall(int depth) {
    NamedTimer plain = Profiler.timer("t" + random.nextInt(4));
    NamedTimer timer = random.nextInt(5) == 0 ? plain.withSync() : plain;
    Expected expected = model.computeIfAbsent(timer.name(), name -> new Expected());
    Scope scope = random.nextBoolean() ? timer.open() : started(timer);
    long start = clock.peek();
    long waitedBefore = waited;
    expected.open++;
    long callees = body(depth);
    if (scope instanceof Frame && random.nextInt(10) == 0) {
      scope.fail();
      expected.failures++;
    }
    scope.close();

    long nanos = clock.peek() - start;
    expected.calls++;
    expected.exclusive += nanos - callees;
    expected.max = Math.max(expected.max, nanos);
    if (--expected.open == 0) {
      expected.inclusive += nanos;
      expected.blocked += waited - waitedBefore;
    }
    return nanos;
  }

  private static Scope started(NamedTimer timer) {
    timer.start();
    return timer::stop;
  }
}
