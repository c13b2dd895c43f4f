package dev.warptime.examples;

import dev.warptime.NamedTimer;
import dev.warptime.Profiler;
import dev.warptime.Scope;
import dev.warptime.internal.text.Grid;
import dev.warptime.internal.text.Units;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jocl.CL;
import org.jocl.cl_command_queue;

/** Measures what each way of timing adds to a tiny launch. */
@SuppressWarnings("WarptimeUnrecordedCall") // The baseline is plain JOCL.
final class OverheadCheck {
  private static final int LAUNCHES = 200;
  private static final int ROUNDS = 31;

  /** A slow driver gets fewer rounds. */
  private static final long TIME_LIMIT_NANOS = 3_000_000_000L;

  private final cl_command_queue queue;
  private final Map<String, Runnable> ways = new LinkedHashMap<>();

  OverheadCheck(cl_command_queue queue, SpinKernel kernel, CycleCheck cycles) {
    this.queue = queue;
    kernel.setTurns(1);
    ways.put("No timing", kernel::launch);
    ways.put("Sync", within(Profiler.timer("sync").withSync(), kernel::launch));
    ways.put("Span", within(Profiler.timer("span").withDeviceTime(), kernel::launch));
    ways.put("Commands", within(Profiler.timer("commands"), kernel::launchProfiled));
    ways.put("Kernel cycles", () -> cycles.launch(1));
  }

  private static Runnable within(NamedTimer timer, Runnable launch) {
    return () -> {
      Scope scope = timer.open();
      launch.run();
      scope.close();
    };
  }

  /** The ways take turns, so that a change in the machine's load falls on all alike. */
  Grid run() {
    Map<String, List<Long>> times = new LinkedHashMap<>();
    long start = System.nanoTime();
    for (int round = 0; round < ROUNDS && System.nanoTime() - start < TIME_LIMIT_NANOS; round++) {
      ways.forEach(
          (name, way) ->
              times.computeIfAbsent(name, unused -> new ArrayList<>()).add(nanosEach(way)));
    }
    long bare = median(times.values().iterator().next());
    Grid grid = new Grid("Overhead on a tiny kernel", List.of("A launch", "Added"));
    times.forEach(
        (name, all) ->
            grid.add(
                0,
                name,
                List.of(
                    Units.duration(median(all)), Units.duration(Math.max(0, median(all) - bare)))));
    return grid;
  }

  private long nanosEach(Runnable way) {
    long start = System.nanoTime();
    for (int i = 0; i < LAUNCHES; i++) {
      way.run();
    }
    CL.clFinish(queue);
    Profiler.flush();
    return (System.nanoTime() - start) / LAUNCHES;
  }

  private static long median(List<Long> values) {
    return values.stream().sorted().toList().get(values.size() / 2);
  }
}
