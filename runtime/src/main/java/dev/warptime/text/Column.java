package dev.warptime.text;

import dev.warptime.profile.Metric;
import dev.warptime.profile.Row;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongFunction;

/**
 * One column of figures.
 *
 * @param metric the figure without which a cell is absent
 * @param optional whether the column is left out when no row has more than zero in it
 */
record Column(String heading, Metric metric, boolean optional, Function<Row, String> text) {
  static final String ABSENT = "-";
  static final String ESTIMATE = "~";

  static final Column CALLS = count("Calls", Metric.CALLS);
  static final Column FAILED = count("Failed", Metric.FAILURES).ifAny();
  static final Column INCLUSIVE = duration("Inclusive", Metric.INCLUSIVE);
  static final Column EXCLUSIVE = duration("Exclusive", Metric.EXCLUSIVE);
  static final Column BLOCKED = duration("Blocked", Metric.BLOCKED).ifAny();
  static final Column SPAN = duration("Device span", Metric.DEVICE_SPAN).ifAny();
  static final Column MIN = duration("Min", Metric.MIN);
  static final Column MEDIAN = percentile("Median", 50);
  static final Column P99 = percentile("p99", 99);
  static final Column MAX = duration("Max", Metric.MAX);

  static final Column CPU = duration("CPU", Metric.CPU).ifAny();
  static final Column ALLOCATED = of("Allocated", Metric.ALLOCATED, Units::bytes).ifAny();

  static Column count(String heading, Metric metric) {
    return of(heading, metric, Units::count);
  }

  static Column duration(String heading, Metric metric) {
    return of(heading, metric, Units::duration);
  }

  static Column share(String heading, Metric metric, long wholeNanos) {
    return of(heading, metric, nanos -> Units.percent(nanos, wholeNanos));
  }

  static Column percentile(String heading, double percentile) {
    return new Column(
        heading, Metric.MAX, false, row -> Units.duration(row.percentileNanos(percentile)));
  }

  static Column of(String heading, Metric metric, LongFunction<String> text) {
    return new Column(heading, metric, false, row -> text.apply(row.get(metric)));
  }

  Column ifAny() {
    return new Column(heading, metric, true, text);
  }

  boolean isNeededFor(List<Row> rows) {
    return !optional || rows.stream().anyMatch(row -> row.get(metric) > 0);
  }

  String cell(Row row) {
    return !row.has(metric) ? ABSENT : (row.estimated(metric) ? ESTIMATE : "") + text.apply(row);
  }
}
