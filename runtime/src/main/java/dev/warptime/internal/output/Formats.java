package dev.warptime.internal.output;

import java.io.IOException;
import java.io.OutputStream;

/** The ways in which one kind of thing, such as a profile, can be published. */
public interface Formats<T> {
  /** Returns the table, in which rows under a percentage of the run are folded. */
  String table(T subject, double threshold);

  /**
   * Returns the ending that decides a file's format.
   *
   * @throws IOException with a clause that says why it can have none
   */
  String endingOf(String fileName) throws IOException;

  void write(T subject, String ending, OutputStream out) throws IOException;
}
