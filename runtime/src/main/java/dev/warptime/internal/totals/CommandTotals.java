package dev.warptime.internal.totals;

import dev.warptime.internal.clock.Hardware;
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

  private record Key(Site site, Hardware hardware, CommandKind kind, String name) {}

  /** Whether the program reports its commands, even if it has had none yet. */
  public volatile boolean expected;

  private final Sites sites;
  private final Notes notes;
  private final Map<Key, Total> byKey = new ConcurrentHashMap<>();
  private final List<Total> inOrder = new ArrayList<>();
  private final Map<Hardware, BusyTime> busyTimes = new HashMap<>();

  CommandTotals(Sites sites, Notes notes) {
    this.sites = sites;
    this.notes = notes;
  }

  public Total total(Site site, Hardware hardware, Command command) {
    Key key = new Key(site, hardware, command.kind(), command.name());
    Total total = byKey.get(key);
    return total != null ? total : add(key);
  }

  private synchronized Total add(Key wish) {
    Key key = wish;
    if (inOrder.size() >= MAX_TOTALS && !byKey.containsKey(wish)) {
      notes.add(
          "The limit of "
              + MAX_TOTALS
              + " command rows was reached. A new one is in \"(other commands)\", outside any timer.");
      key = new Key(sites.root, wish.hardware, CommandKind.OTHER, "(other commands)");
    }
    Total total = byKey.get(key);
    if (total == null) {
      total = new Total(key, busyTimes.computeIfAbsent(key.hardware, unused -> new BusyTime()));
      expected = true;
      inOrder.add(total);
      byKey.put(key, total);
    }
    return total;
  }

  public synchronized List<Total> toList() {
    return List.copyOf(inOrder);
  }

  public static final class Total {
    public final Site site;
    public final Hardware hardware;
    public final BusyTime deviceBusyTime;

    private final CommandKind kind;
    private final String name;
    private long calls;
    private long failures;
    private long bytes;
    private long blocked;

    /** Commands that should give a time and have not, whether they are late or never will. */
    private long missed;

    private long measured;
    private long busy;
    private long min = Long.MAX_VALUE;
    private long max;
    private long delay;
    private boolean delayUnknown;
    private final Counters durations = Counters.forDurations();

    private Total(Key key, BusyTime deviceBusyTime) {
      this.site = key.site;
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

    public synchronized void addTimes(long queued, long start, long end) {
      missed--;
      measured++;
      busy += end - start;
      min = Math.min(min, end - start);
      max = Math.max(max, end - start);
      delay += start - queued;
      delayUnknown |= queued == 0 || queued > start;
      durations.add(Distribution.bucketOf(end - start), 1);
      deviceBusyTime.add(start, end);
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
        row.set(Metric.DEVICE_BUSY, busy).set(Metric.MIN, min).set(Metric.MAX, max);
        row.durations(Distribution.of(durations.toArray()));
        if (!delayUnknown) {
          row.set(Metric.DELAY, delay);
        }
      }
      return row.build();
    }
  }
}
