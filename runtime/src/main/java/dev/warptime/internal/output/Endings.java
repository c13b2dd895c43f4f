package dev.warptime.internal.output;

import java.io.IOException;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;

/** Chooses a file's format by its name. */
public final class Endings {
  private Endings() {}

  /**
   * Returns the longest of some lower-case endings that a name has, in any case.
   *
   * @throws IOException with a clause that lists them, if it has none
   */
  public static String longestOf(String fileName, Collection<String> endings) throws IOException {
    return endings.stream()
        .filter(fileName.toLowerCase(Locale.ROOT)::endsWith)
        .max(Comparator.comparingInt(String::length))
        .orElseThrow(() -> new IOException("its ending is none of " + String.join(", ", endings)));
  }
}
