package dev.warptime;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.warptime.spi.EndedCommand;
import dev.warptime.spi.Listener;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ListenerTest extends RecordingFixture {
  private final List<String> heard = new ArrayList<>();
  private Runnable sideEffect = () -> {};

  private final Listener listener =
      new Listener() {
        @Override
        public void entered(String name, int depth) {
          heard.add(depth + " > " + name);
          sideEffect.run();
        }

        @Override
        public void exited(String name, int depth, boolean failed) {
          heard.add(depth + " < " + name + (failed ? "!" : ""));
          sideEffect.run();
        }

        @Override
        public void commandEnded(EndedCommand ended) {
          heard.add("ended " + ended.command().name());
          sideEffect.run();
        }
      };

  @AfterEach
  void removeListener() {
    Profiler.removeListener(listener);
  }

  @Test
  void itHearsMatchedEntriesAndExitsEvenOfBusyTimers() {
    IntStream.range(0, 3000).forEach(i -> call(a));
    Profiler.addListener(listener);
    assertThrows(
        IllegalStateException.class,
        () ->
            call(
                a,
                calling(b.withSample(64), c::start),
                () -> Profiler.removeListener(listener),
                throwing(new IllegalStateException())));
    call(a);

    assertThat(heard)
        .containsExactly("0 > a", "1 > b", "2 > c", "2 < c", "1 < b", "0 < a!")
        .inOrder();
  }

  @Test
  void itsTimeItsTimersAndItsExceptionsSpoilNothing() {
    sideEffect =
        () -> {
          call(c, work(1000));
          throw new AssertionError("broken");
        };
    Profiler.addListener(listener);
    call(a, work(5));

    assertRow(row("a"), 1, 5, 5);
    assertThat(heard).hasSize(2);
    assertThatNotes().contains("threw: broken. This happened 2 times.");
  }

  @Test
  void aListenerThatTakesASnapshotCountsNoCommandTwice() {
    SimulatedDevice gpu = attachSimulated("gpu");
    List<String> ended = new ArrayList<>();
    Listener listener =
        new Listener() {
          @Override
          public void entered(String name, int depth) {}

          @Override
          public void exited(String name, int depth, boolean failed) {}

          @Override
          public void commandEnded(EndedCommand command) {
            ended.add(command.command().name());
            Profiler.snapshot();
          }
        };
    Profiler.addListener(listener);
    call(a, gpu.command("write", 8, 10), gpu.command("read", 8, 20), Profiler::flush);
    Profiler.removeListener(listener);

    assertThat(ended).containsExactly("write", "read");
    assertThat(row("a").deviceBusyNanos()).isEqualTo(30);
    assertThat(gpu.liveEvents.get()).isEqualTo(0);
  }

  @Test
  void itHearsTheStopOfACallThatWasStartedBeforeAReset() {
    Profiler.addListener(listener);
    a.start();
    reset();
    a.stop();
    call(b);

    assertThat(heard).containsExactly("0 > a", "0 < a", "0 > b", "0 < b").inOrder();
  }

  @Test
  void timersThatItRunsForAnEndedCommandAreNotReportedToIt() {
    Profiler.addListener(listener);
    sideEffect = calling(c);
    attachSimulated("gpu").command("read", 8, 10).run();
    Profiler.flush();

    assertThat(heard).containsExactly("ended read");
    assertThat(row("c").calls()).isEqualTo(1);
  }
}
