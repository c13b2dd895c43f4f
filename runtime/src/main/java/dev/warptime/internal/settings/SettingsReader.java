package dev.warptime.internal.settings;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Hands out the given values by name, and keeps track of those refused or never asked for. */
final class SettingsReader {
  private record Given(String key, String value) {}

  private final Map<String, Given> unread = new TreeMap<>();
  private final List<String> names = new ArrayList<>();
  private final List<String> problems = new ArrayList<>();

  void offer(String prefix, String key, String value) {
    if (key.startsWith(prefix)) {
      String name = key.substring(prefix.length()).toLowerCase(Locale.ROOT);
      unread.put(name, new Given(key, value.strip()));
    }
  }

  private Given take(String name, String fallback) {
    names.add(name);
    Given given = unread.remove(name);
    return given == null || given.value.isEmpty() ? new Given(name, fallback) : given;
  }

  /** The first choice is the default. */
  String choice(String name, String... choices) {
    Given given = take(name, choices[0]);
    String value = given.value.toLowerCase(Locale.ROOT);
    if (List.of(choices).contains(value)) {
      return value;
    }
    refuse(given, "one of " + String.join(", ", choices), choices[0]);
    return choices[0];
  }

  /** The first keyword is the default. A word that reads as a switch is not taken for a file. */
  String keywordOrPath(String name, String... keywords) {
    Given given = take(name, keywords[0]);
    String keyword = given.value.toLowerCase(Locale.ROOT);
    if (List.of("on", "off", "true", "false").contains(keyword)) {
      refuse(given, String.join(", ", keywords) + " or a file's path", keywords[0]);
      return keywords[0];
    }
    return List.of(keywords).contains(keyword) ? keyword : given.value;
  }

  String text(String name) {
    return take(name, "").value;
  }

  static Set<String> split(String commaSeparated) {
    Set<String> words = new LinkedHashSet<>();
    for (String word : commaSeparated.split(",", -1)) {
      words.add(word.strip());
    }
    words.remove("");
    return words;
  }

  /** Reads a switch, or the number of events that it would stand for. */
  int capacity(String name, boolean onByDefault) {
    Given given = take(name, String.valueOf(onByDefault));
    if (given.value.equalsIgnoreCase("true") || given.value.equalsIgnoreCase("false")) {
      return Boolean.parseBoolean(given.value) ? Settings.DEFAULT_TIMELINE : 0;
    }
    if (given.value.matches("[0-9]{1,9}")
        && Integer.parseInt(given.value) <= Settings.MAX_TIMELINE) {
      return Integer.parseInt(given.value);
    }
    refuse(
        given,
        "true, false or a number of events up to " + Settings.MAX_TIMELINE,
        String.valueOf(onByDefault));
    return onByDefault ? Settings.DEFAULT_TIMELINE : 0;
  }

  Set<String> choices(String name, String... choices) {
    Given given = take(name, "");
    Set<String> chosen = split(given.value.toLowerCase(Locale.ROOT));
    if (chosen.retainAll(List.of(choices))) {
      refuse(
          given,
          "a list of " + String.join(", ", choices),
          chosen.isEmpty() ? "none" : String.join(",", chosen));
    }
    return chosen;
  }

  double percent(String name, int fallback) {
    Given given = take(name, "");
    try {
      double percent = given.value.isEmpty() ? fallback : Double.parseDouble(given.value);
      if (percent >= 0 && percent <= 100) {
        return percent;
      }
    } catch (NumberFormatException e) {
      // Refused below, with the numbers that are out of range.
    }
    refuse(given, "a number from 0 to 100, such as 0.5", String.valueOf(fallback));
    return fallback;
  }

  private void refuse(Given given, String valid, String fallback) {
    problems.add(
        String.format(
            "%s must be %s, not \"%s\". Using %s.", given.key, valid, given.value, fallback));
  }

  List<String> problems() {
    for (Given given : unread.values()) {
      problems.add(
          given.key + " is not a setting. The settings are " + String.join(", ", names) + ".");
    }
    return List.copyOf(problems);
  }
}
