package dev.warptime.internal.totals;

import dev.warptime.internal.clock.DeviceTimes;
import dev.warptime.internal.clock.Hardware;
import dev.warptime.internal.heap.HeapBudget;
import dev.warptime.profile.CommandKind;
import dev.warptime.profile.Distribution;
import dev.warptime.profile.Metric;
import dev.warptime.profile.Row;
import dev.warptime.spi.Command;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Sums commands by kind, by device and by the site that enqueued them. Thread-safe. */
public final class CommandTotals {
  static final int MAX_TOTALS = 65_536;

  private static final int TOTAL_BYTES = 280 + Durations.BYTES;

  private record Key(CallPath path, Hardware hardware, CommandKind kind, String name) {}

  /** Whether the program reports its commands, even if it has had none yet. */
  public volatile boolean expected;

  private final Sites sites;
  private final Notes notes;
  private final HeapBudget heap;
  private final Map<Key, Total> byKey = new ConcurrentHashMap<>();
  private final List<Total> inOrder = new ArrayList<>();
  private final Map<Hardware, BusyTime> busyTimes = new HashMap<>();

  CommandTotals(Sites sites, Notes notes, HeapBudget heap) {
    this.heap = heap;
    this.sites = sites;
    this.notes = notes;
  }

  public Total total(CallPath path, Hardware hardware, Command command) {
    Key key = new Key(path, hardware, command.kind(), command.name());
    Total total = byKey.get(key);
    return total != null ? total : add(key);
  }

  private synchronized Total add(Key wish) {
    Key key = wish;
    if (!byKey.containsKey(wish)
        && (inOrder.size() >= MAX_TOTALS || !heap.tryTake(HeapBudget.Use.FIGURE, TOTAL_BYTES))) {
      notes.addOnce(
          "There is no room for more command rows. New ones are in \"(other commands)\", outside any timer.");
      key = new Key(new CallPath(sites.root), wish.hardware, CommandKind.OTHER, "(other commands)");
    }
    Total total = byKey.get(key);
    if (total == null) {
      total =
          new Total(
              key, busyTimes.computeIfAbsent(key.hardware, unused -> new BusyTime(heap)), heap);
      expected = true;
      inOrder.add(total);
      byKey.put(key, total);
    }
    return total;
  }

  public synchronized List<Total> toList() {
    return List.copyOf(inOrder);
  }

  synchronized void discard() {
    byKey.clear();
    inOrder.clear();
    busyTimes.clear();
  }

  public static final class Total {
    public final CallPath path;
    public final Hardware hardware;
    public final BusyTime deviceBusyTime;

    private final HeapBudget heap;
    private final CommandKind kind;
    private final String name;
    private long calls;
    private long failures;
    private long bytes;
    private long blocked;

    /** Commands that should give a time and have not, whether they are late or never will. */
    private long missed;

    /** Those of them that the backlog had no room for. */
    private long turnedAway;

    private long measured;
    private long busy;
    private long min = Long.MAX_VALUE;
    private long max;
    private long delay;
    private boolean delayUnknown;
    private final Durations durations = new Durations();

    private Total(Key key, BusyTime deviceBusyTime, HeapBudget heap) {
      this.path = key.path;
      this.heap = heap;
      this.hardware = key.hardware;
      this.kind = key.kind;
      this.name = key.name;
      this.deviceBusyTime = deviceBusyTime;
    }

    public synchronized void addEnqueued(long movedBytes, long blockedNanos, boolean timed) {
      calls++;
      bytes += movedBytes;
      blocked += blockedNanos;
      missed += timed ? 1 : 0;
    }

    /** Counts an enqueued command as failed: it moved nothing, and has no time to miss. */
    public synchronized void addFailure(long unmovedBytes) {
      failures++;
      bytes -= unmovedBytes;
      missed--;
    }

    public synchronized void turnAway() {
      turnedAway++;
    }

    /**
     * Returns the busy time of the commands that were turned away, if they were like the others.
     */
    public synchronized long estimatedNanos() {
      return Math.round((double) busy / Math.max(1, measured) * turnedAway);
    }

    public synchronized void addTimes(DeviceTimes times) {
      long queued = times.queued();
      long start = times.start();
      long end = times.end();
      missed--;
      measured++;
      busy += end - start;
      min = Math.min(min, end - start);
      max = Math.max(max, end - start);
      delay += start - queued;
      delayUnknown |= queued == 0 || queued > start;
      durations.add(Distribution.bucketOf(end - start), 1, heap);
      deviceBusyTime.add(start, end, times.endOnHost());
    }

    public synchronized Row toRow() {
      Row.Builder row =
          Row.builder(name)
              .commandKind(kind)
              .set(Metric.CALLS, calls)
              .set(Metric.FAILURES, failures);
      boolean trusted = hardware.clockFault == null;
      long missing = trusted ? missed : missed + measured;
      row.setIfAny(Metric.BYTES, bytes)
          .setIfAny(Metric.BLOCKED, blocked)
          .setIfAny(Metric.MISSED_COMMANDS, missing);
      if (trusted && measured > 0) {
        row.set(Metric.DEVICE_BUSY, busy + estimatedNanos())
            .set(Metric.MIN, min)
            .set(Metric.MAX, max);
        row.durations(durations.toDistribution());
        if (durations.isRough()) {
          row.estimated(Metric.MAX);
        }
        if (!delayUnknown) {
          row.set(Metric.DELAY, delay);
        }
      }
      return row.build();
    }
  }
}
