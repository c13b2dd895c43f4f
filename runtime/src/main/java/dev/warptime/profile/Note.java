package dev.warptime.profile;

/**
 * Something that makes a figure doubtful.
 *
 * @param text its cause and, where there is one, the cure
 * @param count how often it happened
 */
public record Note(String text, long count) {

  /** Returns the text, with the count if it happened more than once. */
  public String sentence() {
    return count == 1 ? text : text + " This happened " + count + " times.";
  }

  Note minus(Note earlier) {
    return new Note(text, count - earlier.count);
  }
}
