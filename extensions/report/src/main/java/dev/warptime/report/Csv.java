package dev.warptime.report;

import static java.util.stream.Collectors.joining;

import dev.warptime.internal.text.TerminalText;
import dev.warptime.profile.Metric;
import dev.warptime.profile.Profile;
import dev.warptime.profile.Region;
import dev.warptime.profile.Row;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/** Writes a line for each flat row. A figure that was not measured is an empty cell. */
final class Csv {
  /** Text is always quoted, since in many locales a spreadsheet would split it at a semicolon. */
  private static final CSVFormat FORMAT =
      CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.NON_NUMERIC).get();

  private static final Pattern FORMULA = Pattern.compile("\\s*[=+\\-@]");
  private static final List<Integer> PERCENTILES = List.of(50, 90, 99);
  private static final List<String> SPREAD_HEADINGS = List.of("Min", "Mean", "Max", "Slowest");

  private final Report report;
  private final CSVPrinter out;
  private final Map<RowKey, List<Spread>> spreads;

  private Csv(Report report, CSVPrinter out) {
    this.report = report;
    this.out = out;
    spreads =
        report.spreads().stream()
            .collect(
                Collectors.groupingBy(spread -> new RowKey(spread.name(), spread.isCommand())));
  }

  static void write(Report report, Writer text) throws IOException {
    new Csv(report, new CSVPrinter(text, FORMAT)).write();
  }

  private void write() throws IOException {
    out.printRecord(headings());
    Profile profile = report.profile();
    for (Map.Entry<RowKey, Row> entry : RowKey.rowsOf(profile).entrySet()) {
      RowKey key = entry.getKey();
      write(
          key.isCommand() ? "command" : "timer",
          entry.getValue(),
          spreads.getOrDefault(key, List.of()));
    }
    for (Region region : profile.regions()) {
      write("region", region.total(), List.of());
    }
    for (Row row : profile.completions()) {
      write("completion", row, List.of());
    }
  }

  private List<String> headings() {
    List<String> headings = new ArrayList<>(List.of("kind", "name"));
    Figure.ALL.forEach(figure -> headings.add(figure.key()));
    PERCENTILES.forEach(percentile -> headings.add("p" + percentile + "Nanos"));
    headings.add("estimated");
    for (Metric metric : spreadMetrics()) {
      SPREAD_HEADINGS.forEach(heading -> headings.add(Figure.of(metric).key() + heading));
    }
    return headings;
  }

  private List<Metric> spreadMetrics() {
    return report.isMerged() ? Spread.METRICS : List.of();
  }

  private void write(String kind, Row row, List<Spread> rowSpreads) throws IOException {
    List<@Nullable Object> cells = new ArrayList<>(List.of(kind, asText(row.name())));
    for (Figure figure : Figure.ALL) {
      cells.add(row.has(figure.metric()) ? row.get(figure.metric()) : null);
    }
    for (int percentile : PERCENTILES) {
      cells.add(row.has(Metric.MAX) ? row.percentileNanos(percentile) : null);
    }
    cells.add(String.join(" ", Figure.estimatedIn(row)));
    for (Metric metric : spreadMetrics()) {
      Optional<Spread> spread =
          rowSpreads.stream().filter(each -> each.metric() == metric).findAny();
      cells.addAll(
          spread.isEmpty()
              ? Collections.nCopies(SPREAD_HEADINGS.size(), null)
              : cells(spread.get()));
    }
    out.printRecord(cells);
  }

  private List<Object> cells(Spread spread) {
    return List.of(
        spread.minNanos(),
        spread.meanNanos(),
        spread.maxNanos(),
        asText(report.sources().get(spread.slowest()).name()));
  }

  /** A quoted cell can hold a line break. An apostrophe keeps a spreadsheet from running a name. */
  private static String asText(String name) {
    String text =
        Arrays.stream(name.split("\n", -1)).map(TerminalText::escape).collect(joining("\n"));
    return FORMULA.matcher(text).lookingAt() ? "'" + text : text;
  }
}
