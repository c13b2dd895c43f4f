package dev.warptime;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.warptime.profile.Metric;
import dev.warptime.profile.Profile;
import dev.warptime.profile.Row;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs seeded random programs, and compares their rows with {@link AccountingModel}: at the end, in
 * the middle of open calls, between snapshots and across resets.
 */
class RandomProgramTest extends RecordingFixture {
  private static final List<Metric> SUMS =
      List.of(
          Metric.CALLS,
          Metric.FAILURES,
          Metric.INCLUSIVE,
          Metric.EXCLUSIVE,
          Metric.BLOCKED,
          Metric.DEVICE_BUSY,
          Metric.BYTES,
          Metric.DEVICE_SPAN);

  private final AccountingModel model = new AccountingModel();
  private SimulatedDevice gpu;
  private Random random;
  private boolean samples;
  private int callsPerCheck;
  private Profile earlier;
  private Map<String, Map<Metric, Long>> expectedEarlier;

  static IntStream seeds() {
    return IntStream.range(0, 72);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void rowsMatchTheModel(int seed) {
    random = new Random(seed);
    samples = seed % 2 == 1;
    gpu = attachSimulated("gpu");
    if (seed % 3 == 2) {
      leaveForPaths(random.nextInt(5000));
    }
    // The first few run long enough to warm up the fast paths.
    callsPerCheck = seed < 6 ? 20_000 : 40;
    for (int i = 0; i < (seed < 6 ? 10_000 : 100); i++) {
      body(0);
    }
    check();
  }

  private void body(int depth) {
    for (int steps = random.nextInt(4); steps > 0; steps--) {
      switch (random.nextInt(depth < 8 ? 10 : 3)) {
        case 0 -> clock.advance(random.nextInt(random.nextInt(100) == 0 ? 3_000_000 : 1000));
        case 1 -> gpu.enqueue(random.nextInt(1000));
        case 2 -> command();
        case 3 -> within(Profiler.region("r" + random.nextInt(2)), () -> body(depth + 1));
        default -> timedCall(depth + 1);
      }
    }
    if (random.nextInt(callsPerCheck) == 0) {
      check();
    }
    if (random.nextInt(4 * callsPerCheck) == 0) {
      reset();
      model.reset(clock.peek(), gpu.enqueue(0));
      earlier = null;
    }
  }

  private void command() {
    int nanos = random.nextInt(1000);
    gpu.command("write", 8, nanos).run();
    model.chargeOpenCalls(0, Metric.DEVICE_BUSY, nanos);
    model.chargeOpenCalls(0, Metric.BYTES, 8);
  }

  private void timedCall(int depth) {
    int number = random.nextInt(5);
    boolean isSampled = samples && number == 0;
    boolean syncs = !isSampled && random.nextInt(6) == 0;
    boolean spans = !isSampled && random.nextInt(6) == 0;
    NamedTimer timer = Profiler.timer("t" + number);
    timer = syncs ? timer.withSync() : timer;
    timer = spans ? timer.withDeviceTime() : timer;
    timer = isSampled ? timer.withSample(8) : timer;

    long beforeEntry = clock.peek();
    Scope scope = random.nextBoolean() ? timer.open() : started(timer);
    waitedSince(beforeEntry);
    model.enter(timer.name(), clock.peek(), spans, gpu.enqueue(0));
    body(depth);
    boolean fails = scope instanceof Frame && random.nextInt(10) == 0;
    if (fails) {
      scope.fail();
    }
    long beforeExit = clock.peek();
    scope.close();
    waitedSince(beforeExit);
    model.exit(clock.peek(), gpu.enqueue(0), fails);
  }

  /** Inside Warptime, only a wait for the device moves the clock. */
  private void waitedSince(long start) {
    model.chargeOpenCalls(0, Metric.BLOCKED, clock.peek() - start);
  }

  private static Scope started(NamedTimer timer) {
    timer.start();
    return timer::stop;
  }

  private void check() {
    long start = clock.peek();
    Profiler.flush();
    waitedSince(start);
    Profile profile = Profiler.snapshot();
    Map<String, Map<Metric, Long>> expected = model.read(clock.peek());

    assertThat(profile.rows().stream().map(Row::name)).containsExactlyElementsIn(expected.keySet());
    for (Row row : profile.rows()) {
      compare(row, SUMS, expected, Map.of());
      compare(row, List.of(Metric.MAX, Metric.OPEN_CALLS), expected, Map.of());
    }
    assertWithMessage("one queue's spans fit in the run")
        .that(
            profile.tree().nodes().stream()
                .filter(node -> node.depth() == 0)
                .mapToLong(node -> node.row().deviceSpanNanos())
                .sum())
        .isAtMost(profile.elapsedNanos());
    assertThat(
            profile.notes().stream()
                .filter(
                    note ->
                        !note.contains("The call tree reached its limit")
                            && !note.contains("Over half of the span")))
        .isEmpty();
    if (earlier != null) {
      profile.since(earlier).rows().forEach(row -> compare(row, SUMS, expected, expectedEarlier));
    }
    earlier = profile;
    expectedEarlier = expected;
  }

  /** Sampling's accuracy has tests of its own. Here its estimates only have to obey the laws. */
  private void compare(
      Row row,
      List<Metric> metrics,
      Map<String, Map<Metric, Long>> now,
      Map<String, Map<Metric, Long>> then) {
    for (Metric metric : metrics) {
      boolean isOpenSpan = metric == Metric.DEVICE_SPAN && row.has(Metric.MISSED_SPANS);
      boolean isSampled =
          samples
              && (metric == Metric.EXCLUSIVE
                  || (row.name().equals("t0") && metric != Metric.CALLS));
      if (!isOpenSpan && !isSampled && !(metric == Metric.DEVICE_SPAN && row.estimated(metric))) {
        assertWithMessage("%s of %s", metric, row)
            .that(row.get(metric))
            .isEqualTo(
                now.get(row.name()).getOrDefault(metric, 0L)
                    - then.getOrDefault(row.name(), Map.of()).getOrDefault(metric, 0L));
      }
    }
  }
}
