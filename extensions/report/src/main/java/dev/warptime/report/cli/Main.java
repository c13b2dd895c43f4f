package dev.warptime.report.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.warptime.internal.settings.Settings;
import dev.warptime.internal.text.TerminalText;
import dev.warptime.report.Comparison;
import dev.warptime.report.Report;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;

/** The commands {@code report} and {@code diff}. */
@Command(
    name = "warptime-cli",
    description =
        "Shows, converts, merges and compares the profiles that -Dwarptime.output=FILE.json writes.",
    synopsisSubcommandLabel = "COMMAND",
    exitCodeListHeading = "Exit status:%n",
    exitCodeList = {"0:Done.", "1:diff found a regression.", "2:Bad input."})
public final class Main {
  private static final int REGRESSION = 1;
  private static final int BAD_INPUT = 2;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Shows this help.")
  boolean help;

  @Option(
      names = "--threshold",
      paramLabel = "PERCENT",
      converter = Percent.class,
      defaultValue = "${sys:warptime.threshold:-1}",
      scope = ScopeType.INHERIT,
      description = "Rows under this share of the run are too small to show or judge. Default: 1.")
  double threshold;

  private final PrintWriter out;
  private final PrintWriter err;
  private final boolean showsProgress;

  Main(PrintWriter out, PrintWriter err, boolean showsProgress) {
    this.out = out;
    this.err = err;
    this.showsProgress = showsProgress;
  }

  /** Runs one command, and exits with its status. */
  public static void main(String[] arguments) {
    System.exit(
        new Main(utf8(FileDescriptor.out), utf8(FileDescriptor.err), Ansi.AUTO.enabled())
            .run(arguments));
  }

  private static PrintWriter utf8(FileDescriptor stream) {
    return new PrintWriter(new FileOutputStream(stream), true, UTF_8);
  }

  int run(String... arguments) {
    try {
      return new CommandLine(this)
          .setExpandAtFiles(false)
          .setOut(out)
          .setErr(err)
          .setExecutionExceptionHandler((e, command, parsed) -> fail(e))
          .execute(arguments);
    } finally {
      out.flush();
    }
  }

  /** No failure may exit with 1, which would read as a regression. */
  private int fail(Exception failure) {
    Throwable cause = failure;
    while (!(cause instanceof IOException) && cause.getCause() != null) {
      cause = cause.getCause();
    }
    err.println(
        "warptime-cli: "
            + TerminalText.escape(
                cause instanceof IOException
                    ? String.valueOf(cause.getMessage())
                    : cause.toString()));
    return BAD_INPUT;
  }

  @Command(
      description =
          "Prints the table, or writes other formats. Several files are merged as the ranks of one job.")
  void report(
      @Parameters(paramLabel = "FILE", arity = "1..*", description = "A profile, as JSON.")
          List<Path> files,
      @Option(
              names = {"-o", "--output"},
              paramLabel = "OUT",
              description =
                  "A file ending in .html, .json, .trace.json, .csv, .folded, .device.folded or .txt. May be repeated.")
          @Nullable List<String> given)
      throws IOException, InterruptedException {
    List<Path> outputs = given == null ? List.of() : outputsIn(given);
    for (Path output : outputs) {
      Report.checkWritable(output);
      for (Path file : files) {
        if (Files.exists(output) && Files.exists(file) && Files.isSameFile(output, file)) {
          throw new IOException("cannot write " + output + ": it is also an input");
        }
      }
    }
    Report report = new RankFiles(files, showsProgress ? err : null).merge();
    for (Path output : outputs) {
      report.write(output);
    }
    if (outputs.isEmpty()) {
      print(report.table(threshold));
    } else {
      report.warnings().forEach(warning -> err.println("warptime-cli: " + warning));
    }
  }

  /** Each is a list, as the setting {@code output} takes it. */
  private static List<Path> outputsIn(List<String> lists) {
    return lists.stream().flatMap(list -> Settings.fileNames(list).stream()).map(Path::of).toList();
  }

  @Command(description = "Shows what changed between two profiles, row by row.")
  int diff(
      @Parameters(paramLabel = "OLD", description = "The baseline.") Path older,
      @Parameters(paramLabel = "NEW", description = "The profile to judge.") Path newer,
      @Option(
              names = "--fail-above",
              paramLabel = "PERCENT",
              converter = Percent.class,
              description = "Exits with 1 if a row's time grew by more than this.")
          @Nullable Double limit)
      throws IOException {
    Report before = RankFiles.read(older);
    Report after = RankFiles.read(newer);
    Comparison comparison = new Comparison(before.profile(), after.profile(), threshold);
    String processes = before.sources().size() + " and " + after.sources().size() + " processes";
    if (limit != null
        && (comparison.isEmpty() || before.sources().size() != after.sources().size())) {
      throw new IOException(
          "cannot judge "
              + newer
              + " by "
              + older
              + ": they "
              + (comparison.isEmpty() ? "have no row in common" : "are sums over " + processes));
    }
    if (before.isMerged() || after.isMerged()) {
      out.println("Times are summed over " + processes + ".");
    }
    print(comparison.table());
    List<Comparison.Change> regressions = limit == null ? List.of() : comparison.regressions(limit);
    if (!regressions.isEmpty()) {
      out.printf("%nRegressions%n");
      regressions.forEach(change -> out.println("- " + change));
    }
    return regressions.isEmpty() ? 0 : REGRESSION;
  }

  private void print(String text) throws IOException {
    out.print(text);
    if (out.checkError()) {
      throw new IOException("cannot write to standard output");
    }
  }

  static final class Percent implements ITypeConverter<Double> {
    @Override
    public Double convert(String text) {
      if (!text.matches("([0-9]+\\.?[0-9]*|\\.[0-9]+)%?")) {
        throw new TypeConversionException("'" + text + "' is not a percentage, such as 5 or 0.5");
      }
      return Double.valueOf(text.replace("%", ""));
    }
  }
}
