package dev.warptime.opencl;

import static com.google.common.truth.Truth.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LaunchShapeTest {
  private static final long[] GPU_LIMITS = {1024, 1024, 64};

  private static String onGpu(long... range) {
    return LaunchShape.within(range, 1024, 32, GPU_LIMITS).toString();
  }

  @Test
  void groupsAreWholeWarpsAlongTheFirstDimension() {
    assertThat(onGpu(1000)).isEqualTo("[1024] in groups of [256]");
    assertThat(onGpu(1920, 1080)).isEqualTo("[1920, 1080] in groups of [32, 8]");
    assertThat(onGpu(100, 100, 100)).isEqualTo("[128, 100, 100] in groups of [32, 4, 2]");
  }

  @Test
  void aThinRangeIsNotPaddedOut() {
    assertThat(onGpu(3)).isEqualTo("[4] in groups of [4]");
    assertThat(onGpu(1, 5000)).isEqualTo("[1, 5120] in groups of [1, 256]");
  }

  @Test
  void anyShapeIsLegalAndCoversItsRange() {
    Random random = new Random(1);
    for (int trial = 0; trial < 5_000; trial++) {
      long[] range = random.longs(1 + random.nextInt(3), 1, 2L << random.nextInt(20)).toArray();
      long[] maxSizes = random.longs(3, 1, 2L << random.nextInt(11)).toArray();
      long maxGroup = 1L + random.nextInt(2 << random.nextInt(11));
      LaunchShape shape = LaunchShape.within(range, maxGroup, random.nextInt(65), maxSizes);

      assertThat(Arrays.stream(shape.local()).reduce(1, Math::multiplyExact)).isAtMost(maxGroup);
      for (int i = 0; i < range.length; i++) {
        assertThat(shape.local()[i]).isAtMost(maxSizes[i]);
        assertThat(shape.global()[i] % shape.local()[i]).isEqualTo(0);
        assertThat(shape.global()[i] - range[i]).isAtLeast(0);
        assertThat(shape.global()[i] - range[i]).isLessThan(shape.local()[i]);
      }
    }
  }
}
