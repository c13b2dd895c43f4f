package dev.warptime.profile;

/**
 * Something that makes a figure doubtful.
 *
 * @param text its cause and, where there is one, the cure
 * @param count how often it happened
 * @param isLasting whether it is a state, which still applies to later stretches of the run
 */
public record Note(String text, long count, boolean isLasting) {
  /** Makes a note of something that happened, and is over. */
  public Note(String text, long count) {
    this(text, count, /* isLasting= */ false);
  }

  /** Returns the text, with the count if it happened more than once. */
  public String sentence() {
    return count == 1 ? text : text + " This happened " + count + " times.";
  }

  /** Returns the note for both sets of occasions. */
  public Note plus(Note other) {
    return new Note(text, count + other.count, isLasting || other.isLasting);
  }

  Note minus(Note earlier) {
    return new Note(text, Math.max(isLasting ? 1 : 0, count - earlier.count), isLasting);
  }
}
