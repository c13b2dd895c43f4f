package dev.warptime.internal.totals;

import static com.google.common.truth.Truth.assertThat;

import dev.warptime.internal.heap.HeapBudget;
import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BusyTimeTest {

  @Test
  void itIsTheUnionOfIntervalsInAnyOrder() {
    Random random = new Random(1);
    for (int trial = 0; trial < 300; trial++) {
      BusyTime busy = new BusyTime(new HeapBudget(1 << 30));
      BitSet model = new BitSet();
      for (int i = 0; i < 100; i++) {
        int start = random.nextInt(5_000);
        int end = start + 1 + random.nextInt(random.nextBoolean() ? 10 : 200);
        busy.add(start, end, 0);
        model.set(start, end);
      }
      assertThat(busy.read())
          .isEqualTo(
              new BusyTime.Reading(
                  model.length() - model.nextSetBit(0), model.cardinality(), 0, true));
    }
  }

  @Test
  void itStaysExactPastItsMemoryUnlessAnIntervalComesTooLate() {
    BusyTime busy = new BusyTime(new HeapBudget(1 << 30));
    int intervals = 3 * BusyTime.MAX_INTERVALS;
    for (long i = 0; i < intervals; i++) {
      busy.add(10 * i, 10 * i + 3, 0);
    }
    assertThat(busy.read())
        .isEqualTo(new BusyTime.Reading(10L * intervals - 7, 3L * intervals, 0, true));

    busy.add(4, 6, 0);
    assertThat(busy.read().exact()).isFalse();
  }
}
