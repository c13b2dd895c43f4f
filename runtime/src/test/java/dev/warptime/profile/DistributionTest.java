package dev.warptime.profile;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DistributionTest {

  private static Distribution of(long... durations) {
    long[] counts = new long[Distribution.BUCKETS];
    Arrays.stream(durations).forEach(nanos -> counts[Distribution.bucketOf(nanos)]++);
    return Distribution.of(counts);
  }

  @Test
  void anyDurationReadsBackWithinOnePercent() {
    Random random = new Random(1);
    for (int i = 0; i < 5_000; i++) {
      long nanos = random.nextLong(Long.MAX_VALUE) >>> random.nextInt(63);
      assertThat(of(nanos).percentileNanos(50)).isWithin(nanos / 100).of(nanos);
    }
  }

  @Test
  void aPercentileIsTheNearestRank() {
    long[] durations = new long[1000];
    durations[999] = 100;
    durations[998] = 50;

    assertThat(of(durations).percentileNanos(99.8)).isEqualTo(0);
    assertThat(of(durations).percentileNanos(99.9)).isEqualTo(50);
    assertThat(of(durations).percentileNanos(99.91)).isEqualTo(100);
  }

  @Test
  void sumsAndDifferencesAreExact() {
    assertThat(of(1, 500).plus(of(500, 9_000))).isEqualTo(of(1, 500, 500, 9_000));
    assertThat(of(1, 500, 500, 9_000).minus(of(500, 9_000))).isEqualTo(of(1, 500));
  }

  @Test
  void aPercentileOutOfRangeIsRefused() {
    assertThrows(IllegalArgumentException.class, () -> of(1).percentileNanos(101));
    assertThrows(IllegalArgumentException.class, () -> of(1).percentileNanos(Double.NaN));
  }
}
