package dev.warptime;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.warptime.internal.totals.Notes;
import dev.warptime.internal.totals.Sites;
import dev.warptime.profile.Profile;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import org.junit.jupiter.api.Test;

class MisuseTest extends RecordingFixture {

  @Test
  void aStopWithoutAStartIsNotedAndSpoilsNothing() {
    call(a, work(5), b::stop, a::stop, b::stop, work(5));

    assertRow(row("a"), 1, 10, 10);
    assertThatNotes()
        .contains(
            "\"b\" was stopped when it was not running on that thread. This happened 2 times.");
  }

  @Test
  void ofCrossedPairsTheInnerCallIsDropped() {
    a.start();
    b.start();
    call(c, work(3));
    clock.advance(4);
    a.stop();
    b.stop();
    call(c, work(10));

    assertRow(row("a"), 1, 7, 4);
    assertRow(row("c"), 2, 13, 13);
    assertThrows(NoSuchElementException.class, () -> row("b"));
    assertThatNotes().contains("\"b\" was still running when \"a\" around it ended");
  }

  @Test
  void aStartThatAnExceptionLeavesOpenEndsWithItsCaller() {
    assertThrows(
        IllegalStateException.class,
        () -> call(a, b::start, work(5), throwing(new IllegalStateException())));
    call(b, work(2));

    assertRow(row("a"), 1, 5, 5);
    assertRow(Profiler.snapshot().tree().at("b"), 1, 2, 2);
  }

  @Test
  void aStopCannotCutThroughAScope() {
    a.start();
    call(b, work(1), a::stop, work(2));
    call(c, work(5));

    assertRow(row("b"), 1, 3, 3);
    assertRow(Profiler.snapshot().tree().at("c"), 1, 5, 5);
    assertThatNotes().contains("\"a\" was stopped inside \"b\"");
  }

  @Test
  void closingTwiceEndsNoOtherCall() {
    Scope closed = a.open();
    closed.close();
    call(b, work(1), closed::close, work(2));

    assertRow(row("a"), 1, 0, 0);
    assertRow(row("b"), 1, 3, 3);
    assertThatNotes().contains("\"a\" was closed when it was not open");
  }

  @Test
  void aScopeClosedOnAnotherThreadIsDropped() throws Exception {
    onAnotherThread(a.open()::close);
    call(a, work(2));

    assertRow(row("a"), 1, 2, 2);
    assertThatNotes().contains("closed on another thread");
  }

  @Test
  void aThreadThatDiesInsideACallIsNotedAndItsDeviceIsLetGo() throws Exception {
    SimulatedDevice gpu = new SimulatedDevice(clock);
    Attachment attachment = attach("gpu", gpu);
    onAnotherThread(a.withDeviceTime()::start);

    assertThatNotes().contains("\"a\" was still running when its thread ended");
    attachment.close();
    assertThat(List.of(gpu.references.get(), gpu.liveEvents.get())).containsExactly(0, 0);
  }

  @Test
  void notesStopAtTheirLimitAndCountTheRest() {
    for (int i = 0; i < Notes.MAX_NOTES + 50; i++) {
      Profiler.timer("unstarted" + i).stop();
    }

    assertThat(Profiler.snapshot().notes()).hasSize(Notes.MAX_NOTES + 1);
    assertThatNotes().endsWith("limit of 200 was reached. This happened 50 times.");
  }

  @Test
  void pastTheTreesLimitFlatRowsStayExact() {
    int side = 400;
    List<NamedTimer> timers = new ArrayList<>();
    for (int i = 0; i < side; i++) {
      timers.add(Profiler.timer("t" + i));
    }
    for (int i = 0; i < side; i++) {
      NamedTimer caller = Profiler.timer("caller" + i);
      timers.forEach(callee -> call(caller, calling(callee, work(1))));
    }

    Profile profile = Profiler.snapshot();
    assertThat(profile.tree().nodes().size()).isAtMost(Sites.MAX_SITES + 2 * side);
    assertRow(profile.row("t7"), side, side, side);
    assertRow(profile.row("caller" + (side - 1)), side, side, 0);
    assertThat(profile.notes().toString()).contains("reached its limit of 131072 paths");
  }
}
