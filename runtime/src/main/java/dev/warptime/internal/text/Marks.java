package dev.warptime.internal.text;

import dev.warptime.profile.Metric;
import dev.warptime.profile.Profile;
import dev.warptime.profile.Row;

/** The warnings that follow a row's name. */
public final class Marks {
  static final String SHORT = " [short]";

  private static final long CALLS_TO_MATTER = 10_000;

  private Marks() {}

  /** Returns what to put after the name of one of a profile's rows, which is mostly nothing. */
  public static String of(Row row, Profile profile) {
    if (row.isEmpty()) {
      return " [open]";
    }
    if (row.get(Metric.UNSYNCHRONISED_CALLS) > 0) {
      return " [not synchronised]";
    }
    return isShort(row, profile) ? SHORT : "";
  }

  /**
   * A call's time holds one clock read. At under three, the timer's two outweigh the method's own
   * work.
   */
  static boolean isShort(Row row, Profile profile) {
    return row.has(Metric.EXCLUSIVE)
        && !row.estimated(Metric.INCLUSIVE)
        && row.calls() >= CALLS_TO_MATTER
        && row.percentileNanos(90) < 3 * profile.window().clockReadNanos();
  }
}
