package dev.warptime.internal.clock;

import static com.google.common.truth.Truth.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClockAlignmentTest {
  private record Truth(DeviceTimes times, long start, long end) {}

  /** Two minutes of bursts, with slow enqueues, backlogs and late sightings. */
  private static List<Truth> run(LongUnaryOperator deviceClock, boolean stampsQueueing) {
    Random random = new Random(7);
    List<Truth> commands = new ArrayList<>();
    long now = 0;
    while (now < 120e9) {
      long free = now;
      List<long[]> burst = new ArrayList<>();
      for (int i = 0; i < 20; i++) {
        long queued = now + (random.nextInt(50) == 0 ? 3_000_000 : 1000 + random.nextInt(4000));
        long start = Math.max(free, queued + 5000);
        free = start + 10_000 + random.nextInt(2_000_000);
        burst.add(new long[] {now, queued, start, free});
        now = queued + 2000;
      }
      now = Math.max(now, free) + 20_000;
      for (long[] t : burst) {
        long queued = stampsQueueing ? deviceClock.applyAsLong(t[1]) : 0;
        commands.add(
            new Truth(
                new DeviceTimes(
                    t[0],
                    queued,
                    deviceClock.applyAsLong(t[2]),
                    deviceClock.applyAsLong(t[3]),
                    now),
                t[2],
                t[3]));
      }
    }
    return commands;
  }

  /** Checks what must hold of every command, and returns the error that 99% of them keep within. */
  private static long usualError(List<Truth> commands) {
    ClockAlignment clock = ClockAlignment.of(commands.stream().map(Truth::times).toList());
    List<Long> errors = new ArrayList<>();
    long previousEnd = 0;
    for (Truth truth : commands) {
      long start = clock.toHost(truth.times.start(), truth.times);
      long end = clock.toHost(truth.times.end(), truth.times);
      assertThat(
              List.of(
                  Math.max(previousEnd, truth.times.enqueued()), start, end, truth.times.seen()))
          .isInOrder();
      errors.add(Math.max(Math.abs(start - truth.start), Math.abs(end - truth.end)));
      previousEnd = end;
    }
    return errors.stream().sorted().toList().get(errors.size() * 99 / 100);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 50e-6, -50e-6, 0.004, -0.004})
  void commandsStayWithinMicrosecondsUnderSteadyDrift(double drift) {
    assertThat(usualError(run(host -> 263_000_000_000L + host + (long) (host * drift), true)))
        .isLessThan(10_000);
  }

  @Test
  void driftMayChangeDirection() {
    assertThat(
            usualError(run(host -> 5_000_000 + host + (long) (1e6 * Math.sin(host / 1e10)), true)))
        .isLessThan(10_000);
  }

  @Test
  void aDeviceThatStampsNoQueueingIsAlignedByItsStarts() {
    assertThat(usualError(run(host -> 1_000_000_000 + host + host / 10_000, false)))
        .isLessThan(50_000);
  }

  @Test
  void aQueueingStampFromAnotherClockIsIgnored() {
    DeviceTimes command = new DeviceTimes(100, 7, 9_000_000, 9_000_050, 1000);

    assertThat(ClockAlignment.of(List.of(command)).toHost(command.end(), command)).isEqualTo(150);
  }
}
