package dev.warptime.internal.device;

import static com.google.common.truth.Truth.assertThat;

import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SpanSharesTest {
  @Test
  void overlappingSpansAddUpToTheTimeThatAnyCovered() {
    Random random = new Random(1);
    List<Sender> threads = Stream.generate(Sender::new).limit(4).toList();
    long[] lastEnds = new long[threads.size()];
    SpanShares shares = new SpanShares();
    BitSet covered = new BitSet();
    long sum = 0;
    for (int end = 100; end < 400_000; end += 1 + random.nextInt(30)) {
      int thread = random.nextInt(threads.size());
      int start = (int) Math.max(lastEnds[thread], end - random.nextInt(100));
      lastEnds[thread] = end;
      covered.set(start, end);
      sum += shares.claim(start, end, threads.get(thread));
    }

    assertThat(sum).isEqualTo(covered.cardinality());
  }

  @Test
  void aSpanThatOutlastsTheMemoryOfOthersStillLeavesThemTheirTime() {
    SpanShares shares = new SpanShares();
    Sender busy = new Sender();
    for (long i = 0; i < 100_000; i++) {
      shares.claim(10 * i, 10 * i + 3, busy);
    }

    assertThat(shares.claim(0, 1_000_000, new Sender())).isEqualTo(700_000);
  }
}
