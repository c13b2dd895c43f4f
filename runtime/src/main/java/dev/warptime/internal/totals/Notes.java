package dev.warptime.internal.totals;

import dev.warptime.internal.text.StandardStream;
import dev.warptime.profile.Note;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Counts the things that make a figure doubtful. Any thread may add to it. */
public final class Notes {
  public static final int MAX_NOTES = 200;

  private final Map<String, Long> counts = new LinkedHashMap<>();
  private final Set<String> lasting = new HashSet<>();

  public synchronized void add(String text) {
    if (counts.size() >= MAX_NOTES && !counts.containsKey(text)) {
      text = "A note was left out, because the limit of " + MAX_NOTES + " was reached.";
    }
    counts.put(text, counts.getOrDefault(text, 0L) + 1);
  }

  /** Notes a lasting state, which is no worse for being seen again. */
  public synchronized void addOnce(String text) {
    if (!counts.containsKey(text)) {
      add(text);
      if (counts.containsKey(text)) {
        lasting.add(text);
      }
    }
  }

  public synchronized List<Note> toList() {
    List<Note> notes = new ArrayList<>();
    counts.forEach((text, count) -> notes.add(new Note(text, count, lasting.contains(text))));
    return notes;
  }

  /** Returns the cause of a failure, to go inside a sentence. */
  public static String reason(Throwable failure) {
    String message = failure.getMessage();
    return message == null ? failure.getClass().getName() : message;
  }

  /** Prints what cannot wait for the table. */
  public static void warn(String clause) {
    StandardStream.warn(clause);
  }
}
