package dev.warptime.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.warptime.internal.output.Endings;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Arrays;
import java.util.List;

/**
 * The kinds of file. All are UTF-8, and the same in any locale.
 *
 * <pre>{@code
 * Format.HTML.write(Report.of(Profiler.snapshot()), response.getOutputStream());
 * }</pre>
 */
public enum Format {
  /** The whole report, which reads back equal. */
  JSON(".json"),
  /** One page that needs no other file and no network. */
  HTML(".html"),
  /** The timeline as Chrome trace events, for Perfetto. */
  TRACE(".trace.json"),
  /** A line for each timer and command. */
  CSV(".csv"),
  /** Stacks with their host time, for speedscope and flamegraph.pl. */
  FOLDED(".folded"),
  /** Stacks with their device time. */
  DEVICE_FOLDED(".device.folded"),
  /** The table, with no row folded. */
  TEXT(".txt");

  private final String ending;

  Format(String ending) {
    this.ending = ending;
  }

  static List<String> endings() {
    return Arrays.stream(values()).map(format -> format.ending).toList();
  }

  /** Returns how its files' names end, such as {@code .json}. */
  public String ending() {
    return ending;
  }

  /** Returns the format that a file's name asks for. The exception's message lists the endings. */
  public static Format of(String fileName) throws IOException {
    String ending = Endings.longestOf(fileName, endings());
    return Arrays.stream(values())
        .filter(format -> format.ending.equals(ending))
        .findAny()
        .orElseThrow();
  }

  /** Writes a report, and leaves the stream open. */
  public void write(Report report, OutputStream out) throws IOException {
    Writer text = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
    switch (this) {
      case JSON -> JsonFile.write(report, text);
      case HTML -> new Page(report).write(text);
      case TRACE -> Trace.write(report, text);
      case CSV -> Csv.write(report, text);
      case FOLDED -> Stacks.host(report.profile()).writeFolded(text);
      case DEVICE_FOLDED -> Stacks.device(report.profile()).writeFolded(text);
      case TEXT -> text.write(report.table(0));
    }
    text.flush();
  }
}
