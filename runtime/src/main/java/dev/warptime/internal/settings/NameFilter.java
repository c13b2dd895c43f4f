package dev.warptime.internal.settings;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The setting {@code filter}: comma-separated patterns in which {@code *} is any text. One that
 * begins with {@code -} drops the timers that it matches. If there are others, only the timers that
 * they match are kept.
 */
public final class NameFilter {
  private final List<Pattern> keep = new ArrayList<>();
  private final List<Pattern> drop = new ArrayList<>();

  NameFilter(String setting) {
    if (setting.isEmpty()) {
      return;
    }
    // A comma inside parentheses belongs to an overload's parameter list.
    for (String entry : setting.split(",(?![^(]*\\))", -1)) {
      String pattern = entry.strip();
      if (pattern.startsWith("-")) {
        drop.add(compile(pattern.substring(1)));
      } else if (!pattern.isEmpty()) {
        keep.add(compile(pattern));
      }
    }
  }

  /** A pattern may leave out the package, as the table does. */
  private static Pattern compile(String glob) {
    String regex =
        Arrays.stream(glob.split("\\*", -1)).map(Pattern::quote).collect(Collectors.joining(".*"));
    return Pattern.compile("(?s)(?:.*\\.)?" + regex);
  }

  public boolean keeps(String name) {
    return (keep.isEmpty() || matchesAny(keep, name)) && !matchesAny(drop, name);
  }

  private static boolean matchesAny(List<Pattern> patterns, String name) {
    for (Pattern pattern : patterns) {
      if (pattern.matcher(name).matches()) {
        return true;
      }
    }
    return false;
  }
}
