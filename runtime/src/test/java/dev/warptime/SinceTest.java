package dev.warptime;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.warptime.profile.Profile;
import dev.warptime.profile.Row;
import java.util.List;
import org.junit.jupiter.api.Test;

class SinceTest extends RecordingFixture {

  @Test
  void holdsOnlyWhatCameAfter() {
    call(a, work(1));
    call(a, work(1_000_000));
    inRegion("init", calling(b, work(5))).run();
    c.stop();
    Profile earlier = Profiler.snapshot();
    call(a, work(10_000));
    call(a, work(20_000), calling(c, work(1)));

    Profile step = Profiler.snapshot().since(earlier);

    assertThat(step.rows().stream().map(Row::name)).containsExactly("a", "c");
    assertRow(step.row("a"), 2, 30_001, 30_000);
    assertThat(step.row("a").minNanos()).isWithin(100).of(10_000);
    assertThat(step.row("a").maxNanos()).isWithin(200).of(20_001);
    assertThat(step.row("a").percentileNanos(50)).isWithin(100).of(10_000);
    assertThat(step.elapsedNanos()).isEqualTo(30_001);
    assertThat(step.regions()).isEmpty();
    assertThat(step.notes()).isEmpty();
  }

  @Test
  void aSingleCallsExtremesAreExact() {
    call(a, work(1));
    call(a, work(1_000_000));
    Profile earlier = Profiler.snapshot();
    call(a, work(12_345));

    Row row = Profiler.snapshot().since(earlier).row("a");
    assertThat(List.of(row.minNanos(), row.maxNanos())).containsExactly(12_345L, 12_345L);
  }

  @Test
  void aDeviceResultThatArrivesLateIsNotLost() {
    SimulatedDevice gpu = attachSimulated("gpu");
    call(a.withDeviceTime(), () -> gpu.enqueue(500));
    Profile earlier = Profiler.snapshot();
    Profiler.flush();

    assertThat(Profiler.snapshot().since(earlier).row("a").deviceSpanNanos()).isEqualTo(500);
  }

  @Test
  void acrossAResetItIsAllThatWasRecordedSince() {
    call(a, work(100));
    Profile earlier = Profiler.snapshot();
    reset();
    call(a, work(1));

    assertRow(Profiler.snapshot().since(earlier).row("a"), 1, 1, 1);
  }

  @Test
  void snapshotsInTheWrongOrderAreRefused() {
    Profile earlier = Profiler.snapshot();
    call(a, work(1));
    Profile later = Profiler.snapshot();

    assertThat(assertThrows(IllegalArgumentException.class, () -> earlier.since(later)))
        .hasMessageThat()
        .contains("later.since(earlier)");
  }

  @Test
  void deviceTimeThatMayBelongToEarlierCallsIsMarked() {
    SimulatedDevice gpu = attachSimulated("gpu");
    Runnable launch = calling(a.withDeviceTime(), () -> gpu.enqueue(500));
    launch.run();
    Profile unflushed = Profiler.snapshot();
    Profiler.flush();
    Profile flushed = Profiler.snapshot();
    launch.run();
    Profiler.flush();

    assertThat(Profiler.snapshot().since(unflushed).row("a").estimated()).isTrue();
    assertThat(Profiler.snapshot().since(flushed).row("a").estimated()).isFalse();
    assertThat(Profiler.snapshot().since(flushed).row("a").deviceSpanNanos()).isEqualTo(500);
  }
}
