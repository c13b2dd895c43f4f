package dev.warptime.internal.snapshot;

import dev.warptime.internal.totals.Site;
import dev.warptime.internal.totals.SpanTotals;
import dev.warptime.internal.totals.Tally;
import dev.warptime.profile.Distribution;
import dev.warptime.profile.Metric;
import dev.warptime.profile.Row;
import java.util.ArrayList;
import java.util.List;

/** The figures of one site over all threads, on their way into a {@link Row}. */
final class SiteSum {
  private static final List<Metric> HOST_TIMES =
      List.of(Metric.INCLUSIVE, Metric.EXCLUSIVE, Metric.MIN, Metric.MAX, Metric.BLOCKED);

  private static final long MIN_UNEXPLAINED_NANOS = 1_000_000;
  private static final long FENCE_ALLOWANCE_NANOS = 100_000;

  private static final List<Metric> CHARGED =
      List.of(
          Metric.DEVICE_BUSY,
          Metric.MISSED_COMMANDS,
          Metric.BYTES,
          Metric.CYCLES,
          Metric.MISSED_CYCLES);

  final Site site;

  private final Tally sum;
  private Distribution durations;
  private long spanNanos;
  private long measuredSpans;
  private long missedSpans;
  private final Row.Builder charged;
  private final List<Row> ownCommands = new ArrayList<>(0);
  private boolean hasOwnSpans;
  private boolean spanIsSampled;
  private boolean calleeIsSampled;

  SiteSum(Site site) {
    this.site = site;
    sum = new Tally(site);
    charged = Row.builder(site.name.text());
    durations = Distribution.of(site.durations.toArray());
    if (site.retired != null) {
      add(site.retired);
    }
  }

  void add(Tally tally) {
    durations = durations.plus(tally.ownDurations());
    tally.addTo(sum);
  }

  /** Adds spans measured at {@code owner}, which is this site or a callee. */
  void addSpans(SpanTotals.Reading spans, SiteSum owner) {
    // A sampled span stands for the untimed calls before it. Those after the last need scaling in.
    long covered = owner.sum.calls - owner.sum.untimedTail;
    long tail = covered > 0 ? (long) ((double) spans.nanos() * owner.sum.untimedTail / covered) : 0;
    spanNanos += spans.nanos() + tail;
    measuredSpans += spans.measured();
    missedSpans += spans.missed();
    spanIsSampled |= owner.isSampled();
    hasOwnSpans |= owner == this;
  }

  void addOwnCommand(Row command) {
    ownCommands.add(command);
  }

  List<Row> ownCommands() {
    return ownCommands;
  }

  /** Adds commands that were enqueued, or cycles that were counted, here or in a callee. */
  void charge(Row work) {
    for (Metric metric : CHARGED) {
      charged.add(work, metric);
    }
  }

  /**
   * Returns whether this timer's span is so much longer than its commands as to need explaining.
   */
  boolean hasUnexplainedSpan(Row row) {
    long unexplained = row.deviceSpanNanos() - row.deviceBusyNanos();
    return hasOwnSpans
        && !row.has(Metric.MISSED_COMMANDS)
        && unexplained > row.deviceBusyNanos()
        && unexplained > Math.max(MIN_UNEXPLAINED_NANOS, row.calls() * FENCE_ALLOWANCE_NANOS);
  }

  boolean isSampled() {
    return sum.untimed > 0;
  }

  void markCalleeSampled() {
    calleeIsSampled = true;
  }

  Row toRow() {
    Row.Builder row = Row.builder(site.name.text());
    if (sum.calls == 0) {
      return row.build();
    }
    row.add(charged.build()).set(Metric.CALLS, sum.calls).set(Metric.FAILURES, sum.failures);
    row.setIfAny(Metric.UNSYNCHRONISED_CALLS, sum.unsynchronised);
    if (sum.calls > sum.untimed) {
      setHostTimes(row);
    }
    if (site.usage != null) {
      row.add(site.usage.toRow());
    }
    row.setIfAny(Metric.MISSED_SPANS, missedSpans);
    if (measuredSpans > 0) {
      row.set(Metric.DEVICE_SPAN, spanNanos);
    }
    if (spanIsSampled) {
      row.estimated(Metric.DEVICE_SPAN);
    }
    return row.build();
  }

  private void setHostTimes(Row.Builder row) {
    long inclusive = Math.max(0, sum.inclusive);
    row.set(Metric.INCLUSIVE, inclusive).set(Metric.MIN, sum.min).set(Metric.MAX, sum.max);
    row.durations(durations);
    row.setIfAny(Metric.BLOCKED, Math.min(sum.blocked, inclusive));
    if (!site.name.isRegion()) {
      row.set(Metric.EXCLUSIVE, Math.max(0, Math.min(sum.exclusive, inclusive)));
    }
    if (isSampled()) {
      HOST_TIMES.forEach(row::estimated);
    }
    if (calleeIsSampled) {
      row.estimated(Metric.EXCLUSIVE);
    }
  }
}
