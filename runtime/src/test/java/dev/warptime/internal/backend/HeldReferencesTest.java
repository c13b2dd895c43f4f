package dev.warptime.internal.backend;

import static com.google.common.truth.Truth.assertThat;

import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class HeldReferencesTest {
  @Test
  void allOfWarptimesReferencesAreHiddenFromAQueryAndThenTakenAgain() {
    AtomicInteger count = new AtomicInteger(1);
    HeldReferences held =
        new HeldReferences(handle -> count.incrementAndGet(), handle -> count.decrementAndGet());
    held.retain(7);
    held.retain(7);

    assertThat(held.without(7, count::get)).isEqualTo(1);
    assertThat(count.get()).isEqualTo(3);
    held.release(7);
    held.release(7);
    assertThat(held.without(7, count::get)).isEqualTo(1);
  }
}
