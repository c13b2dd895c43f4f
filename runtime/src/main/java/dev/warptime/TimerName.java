package dev.warptime;

/** The name of a timer or region. There is one instance for each, numbered from 1. */
record TimerName(String text, int id, boolean isRegion) {
  static final TimerName ROOT = new TimerName("", 0, /* isRegion= */ true);

  /** Returns the name as a note refers to it. */
  @Override
  public String toString() {
    return (isRegion ? "Region \"" : "Timer \"") + text + "\"";
  }
}
