package dev.warptime.profile;

/** What a row has gained since an earlier reading of it. */
record RowChange(Row now, Row earlier) {
  Row toRow() {
    Row.Builder change = Row.builder(now.name());
    now.commandKind().ifPresent(change::commandKind);
    for (Metric metric : Metric.values()) {
      Metric gaps = metric.gaps();
      boolean allMissed = gaps != null && gained(gaps) > 0 && gained(metric) == 0;
      if (now.has(metric) && metric != Metric.MIN && metric != Metric.MAX && !allMissed) {
        change.set(metric, gained(metric));
      }
      // Results that were outstanding then may have arrived since, though their calls came before.
      if (now.estimated(metric) || (gaps != null && earlier.get(gaps) > 0)) {
        change.estimated(metric);
      }
    }
    Distribution durations = now.durations().minus(earlier.durations());
    if (!durations.isEmpty()) {
      setExtremes(change, durations);
    }
    return change.durations(durations).build();
  }

  private long gained(Metric metric) {
    return Math.max(0, now.get(metric) - earlier.get(metric));
  }

  /** An extreme that moved is known exactly. One that did not is read from the distribution. */
  private void setExtremes(Row.Builder change, Distribution durations) {
    long total = gained(now.has(Metric.INCLUSIVE) ? Metric.INCLUSIVE : Metric.DEVICE_BUSY);
    boolean first = !earlier.has(Metric.MIN);
    long min = Math.max(now.minNanos(), durations.percentileNanos(0));
    long max = Math.min(now.maxNanos(), durations.percentileNanos(100));
    if (gained(Metric.CALLS) == 1 && durations.count() == 1) {
      min = total;
      max = total;
    }
    max = first || now.maxNanos() > earlier.maxNanos() ? now.maxNanos() : Math.min(max, total);
    min = first || now.minNanos() < earlier.minNanos() ? now.minNanos() : Math.min(min, max);
    change.set(Metric.MIN, min).set(Metric.MAX, max);
  }
}
