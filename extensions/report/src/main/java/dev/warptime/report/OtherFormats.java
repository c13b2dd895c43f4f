package dev.warptime.report;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Recognises the files that Warptime writes and cannot read, by how they begin. */
final class OtherFormats {
  /** Enough for a folded file's first stack. */
  static final int BYTES_NEEDED = 8192;

  private record Sign(String description, Pattern start) {
    Sign(String description, String start) {
      this(description, Pattern.compile("\\ufeff?\\s*(?:" + start + ")"));
    }
  }

  /** A spreadsheet may have saved the CSV again, with other quotes and separators. */
  private static final List<Sign> SIGNS =
      List.of(
          new Sign("CSV", "(?:sep=.\\R)?\"?kind\"?[,;\\t]\"?name\"?[,;\\t]"),
          new Sign("an HTML page", "(?i)<!doctype html|<html"),
          new Sign("a trace for Perfetto", "\\{\\s*\"displayTimeUnit\""),
          new Sign("the table as text", "Warptime: "),
          new Sign("folded stacks", "[^\\s{\\[\"].* [0-9]+\\R(?:.* [0-9]+\\R|\\z)"));

  private OtherFormats() {}

  /** Returns a clause that says what a file is, and what is needed instead. */
  static Optional<String> explain(String start) {
    return SIGNS.stream()
        .filter(sign -> sign.start.matcher(start).lookingAt())
        .findFirst()
        .map(
            sign ->
                "it is "
                    + sign.description
                    + ", and only a profile's JSON can be read. Write one with"
                    + " -Dwarptime.output=run.json");
  }
}
