package dev.warptime;

import static com.google.common.truth.Truth.assertThat;

import com.google.common.collect.Range;
import com.sun.management.ThreadMXBean;
import dev.warptime.internal.timeline.CallRing;
import dev.warptime.internal.timeline.Losses;
import dev.warptime.profile.Profile;
import dev.warptime.profile.Timeline;
import dev.warptime.profile.Timeline.Lane;
import dev.warptime.profile.Timeline.Slice;
import java.io.Writer;
import java.lang.management.ManagementFactory;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TimelineTest extends RecordingFixture {
  private static final int CAPACITY = 1024;

  @BeforeEach
  void recordATimeline() {
    Engine.INSTANCE.reset(clock, CAPACITY);
  }

  private static Timeline timeline() {
    Profiler.flush();
    return Profiler.timeline(Profiler.snapshot()).orElseThrow();
  }

  private static List<String> outline(Lane lane) {
    return lane.slices().stream()
        .map(s -> s.name() + " " + s.startNanos() + "-" + s.endNanos())
        .toList();
  }

  @Test
  void thereIsNoneUnlessAskedFor() {
    reset();
    call(a, work(1));

    assertThat(Profiler.timeline(Profiler.snapshot())).isEmpty();
  }

  @Test
  void eachThreadHasALaneWithCallersBeforeTheirCallees() throws Exception {
    call(a, inRegion("r", calling(b, work(5)), calling(a, work(2))));
    onAnotherThread(calling(c, work(3)));
    onAnotherThread(calling(c, work(4)));

    Map<String, List<String>> lanes = new HashMap<>();
    timeline().lanes().forEach(lane -> lanes.put(lane.name(), outline(lane)));
    assertThat(lanes.remove(Thread.currentThread().getName()))
        .containsExactly("a 0-7", "r 0-7", "b 0-5", "a 5-7")
        .inOrder();
    assertThat(lanes.keySet()).containsExactly("worker", "worker #2");
    assertThat(lanes.values()).containsExactly(List.of("c 7-10"), List.of("c 10-14"));
  }

  @Test
  void commandsAndSpansAreOnTheHostsClockAndKnowTheirEnqueue() {
    SimulatedDevice gpu = attachSimulated("gpu");
    clock.advance(10);
    call(
        a.withDeviceTime(), gpu.command("write", 64, 100), work(5), gpu.command("kernel:k", 0, 30));

    List<Lane> lanes = timeline().lanes();
    assertThat(lanes.stream().map(Lane::kind))
        .containsExactlyElementsIn(List.of(Timeline.Kind.values()))
        .inOrder();
    assertThat(outline(lanes.get(1))).containsExactly("write 10-110", "kernel:k 110-140").inOrder();
    assertThat(lanes.get(1).slices().stream().map(Slice::launch))
        .containsExactly(new Timeline.Launch(0, 10, 64), new Timeline.Launch(0, 15, 0));
    assertThat(outline(lanes.get(2))).containsExactly("a 10-140");
    assertThat(lanes.get(2).name()).isEqualTo("gpu");
  }

  @Test
  void aDeviceWithAFaultyClockHasNoLane() {
    SimulatedDevice slow =
        new SimulatedDevice(clock) {
          @Override
          long stamp(long hostNanos) {
            return CLOCK_OFFSET + hostNanos / 42;
          }
        };
    attach("slow", slow);
    for (int i = 0; i < 4; i++) {
      call(a, slow.command("kernel:k", 0, 10_000_000), Profiler::flush, work(10_000_000));
    }

    assertThat(timeline().lanes().stream().map(Lane::kind)).containsExactly(Timeline.Kind.CALLS);
  }

  @Test
  void aFullTimelineKeepsTheLatestAndCountsTheRest() {
    SimulatedDevice gpu = attachSimulated("gpu");
    int steps = 10 * CAPACITY;
    for (int i = 0; i < steps; i++) {
      call(a, gpu.command("kernel:k", 0, 1), work(1));
    }

    Timeline timeline = timeline();
    assertThat(timeline.size() + timeline.dropped()).isEqualTo(2L * steps);
    for (Lane lane : timeline.lanes()) {
      assertThat(lane.slices().size()).isIn(Range.closed(CAPACITY, CAPACITY + 256));
      assertThat(
              lane.slices().stream()
                  .filter(s -> s.endNanos() > timeline.completeFromNanos())
                  .count())
          .isEqualTo(steps - timeline.completeFromNanos());
    }
    assertThatNotes().contains("The timeline dropped an old event");
    assertThatNotes().contains(timeline.dropped() + " times");
    assertThat(row("a").calls()).isEqualTo(steps);
  }

  @Test
  void aStretchHasTheCallsThatEndedInItAndAResetHasNone() {
    call(a, work(1));
    Profile before = Profiler.snapshot();
    call(b, work(2));
    Profile step = Profiler.snapshot().since(before);
    call(c, work(3));

    assertThat(outline(Profiler.timeline(step).orElseThrow().lanes().get(0)))
        .containsExactly("b 1-3");
    Engine.INSTANCE.reset(clock, CAPACITY);
    assertThat(Profiler.timeline(step)).isEmpty();
    assertThat(timeline().size()).isEqualTo(0);
  }

  @Test
  void shortThreadsShareTheRoom() throws Exception {
    Engine.INSTANCE.reset(clock, 20_000);
    for (int i = 0; i < 300; i++) {
      onAnotherThread(calling(a, work(1)));
    }

    Timeline timeline = timeline();
    assertThat(timeline.lanes()).hasSize(300);
    assertThat(timeline.size()).isEqualTo(300);
    assertThat(timeline.dropped()).isEqualTo(0);
  }

  @Test
  void threadsThatFindNoRoomAreCounted() throws Exception {
    for (int i = 0; i < 30; i++) {
      onAnotherThread(calling(a, work(1)));
    }

    Timeline timeline = timeline();
    assertThat(timeline.size() + timeline.dropped()).isEqualTo(30);
  }

  @Test
  void aReaderSeesNoHalfWrittenCall() throws Exception {
    CallRing ring = new CallRing(CAPACITY, new Losses());
    Runnable writing =
        () -> {
          CallRing.Writer writer = ring.new Writer(Thread.currentThread());
          for (int i = 0; i < 5_000_000; i++) {
            writer.add(i, writer.threadId + i, writer.threadId + 2L * i);
          }
        };
    List<Thread> writers = List.of(new Thread(writing), new Thread(writing));
    writers.forEach(Thread::start);
    do {
      ring.read(
          (thread, i, start, end) ->
              assertThat(List.of(start, end))
                  .isEqualTo(List.of(thread.threadId + i, thread.threadId + 2L * i)));
    } while (writers.stream().anyMatch(Thread::isAlive));
  }

  @Test
  void recordingAllocatesNothing() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long least = Long.MAX_VALUE;
    for (int round = 0; round < 5; round++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      for (int i = 0; i < 100_000; i++) {
        a.open().close();
      }
      least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
    }

    assertThat(least).isEqualTo(0);
    assertThat(timeline().dropped()).isGreaterThan(400_000);
  }
}
