package dev.warptime;

import static com.google.common.truth.Truth.assertThat;

import dev.warptime.profile.Region;
import org.junit.jupiter.api.Test;

class RegionTest extends RecordingFixture {

  private static Region region(String name) {
    return Profiler.snapshot().regions().stream()
        .filter(r -> r.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void aRegionHoldsOnlyTheCallsInsideIt() {
    inRegion("init", work(1), calling(a, work(10))).run();
    call(a, work(100));

    assertRow(region("init").rows().get(0), 1, 10, 10);
    assertThat(region("init").total().inclusiveNanos()).isEqualTo(11);
    assertRow(row("a"), 2, 110, 110);
    assertThat(treeOutline()).containsExactly("a");
  }

  @Test
  void aRegionTakesNoExclusiveTimeFromTheTimerAroundIt() {
    call(a, inRegion("r", work(3), calling(b, work(10))));

    assertRow(row("a"), 1, 13, 3);
    assertThat(treeOutline()).containsExactly("a", " b").inOrder();
  }

  @Test
  void nestedRegionsEachSeeTheCallsInside() {
    inRegion("outer", calling(a, work(1)), inRegion("inner", calling(a, work(10)))).run();

    assertRow(region("outer").rows().get(0), 2, 11, 11);
    assertRow(region("inner").rows().get(0), 1, 10, 10);
  }

  @Test
  void recursionThroughARegionCountsOnceInEachTable() {
    call(a, work(1), inRegion("r", calling(a, work(10), inRegion("r", calling(a, work(100))))));

    assertRow(row("a"), 3, 111, 111);
    assertRow(region("r").rows().get(0), 2, 110, 110);
    assertThat(region("r").total().calls()).isEqualTo(2);
    assertThat(region("r").total().inclusiveNanos()).isEqualTo(110);
  }

  @Test
  void aRegionAndATimerMayShareAName() {
    inRegion("a", work(1), calling(a, work(10))).run();

    assertRow(row("a"), 1, 10, 10);
    assertThat(region("a").total().inclusiveNanos()).isEqualTo(11);
  }
}
