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

  static Column count(String heading, Metric metric) {
    return of(heading, metric, Units::count);
  }

  static Column duration(String heading, Metric metric) {
    return of(heading, metric, Units::duration);
  }

  static Column share(Metric metric, long wholeNanos) {
    return of("% run", metric, nanos -> Units.percent(nanos, wholeNanos));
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
