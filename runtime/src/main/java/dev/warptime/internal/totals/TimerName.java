package dev.warptime.internal.totals;

import dev.warptime.profile.CallTree;

/**
 * The name of a timer or region. There is one instance for each, numbered from 1.
 *
 * @param isKept false if the setting {@code filter} drops it
 */
public record TimerName(String text, int id, boolean isRegion, boolean isKept) {
  static final TimerName ROOT = new TimerName("", 0, /* isRegion= */ true, /* isKept= */ true);

  static final TimerName OTHER_PATHS =
      new TimerName(CallTree.OTHER_PATHS, -1, /* isRegion= */ false, /* isKept= */ true);

  /** Returns the name as a note refers to it. */
  @Override
  public String toString() {
    return (isRegion ? "Region \"" : "Timer \"") + text + "\"";
  }
}
