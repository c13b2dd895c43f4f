package dev.warptime.internal.totals;

import static com.google.common.truth.Truth.assertThat;

import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BusyTimeTest {

  @Test
  void itIsTheUnionOfIntervalsInAnyOrder() {
    Random random = new Random(1);
    for (int trial = 0; trial < 300; trial++) {
      BusyTime busy = new BusyTime();
      BitSet model = new BitSet();
      for (int i = 0; i < 100; i++) {
        int start = random.nextInt(5_000);
        int end = start + 1 + random.nextInt(random.nextBoolean() ? 10 : 200);
        busy.add(start, end);
        model.set(start, end);
      }
      assertThat(busy.read())
          .isEqualTo(
              new BusyTime.Reading(
                  model.length() - model.nextSetBit(0), model.cardinality(), true));
    }
  }

  @Test
  void itStaysExactPastItsMemoryUnlessAnIntervalComesTooLate() {
    BusyTime busy = new BusyTime();
    int intervals = 3 * BusyTime.MAX_INTERVALS;
    for (long i = 0; i < intervals; i++) {
      busy.add(10 * i, 10 * i + 3);
    }
    assertThat(busy.read())
        .isEqualTo(new BusyTime.Reading(10L * intervals - 7, 3L * intervals, true));

    busy.add(4, 6);
    assertThat(busy.read().exact()).isFalse();
  }
}
