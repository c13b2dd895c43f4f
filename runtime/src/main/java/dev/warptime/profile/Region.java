package dev.warptime.profile;

import java.util.List;

/**
 * A phase of the program, with the figures of the timers that ran inside it.
 *
 * @param total how often the region itself was entered, and for how long
 * @param tree the timers inside it
 */
public record Region(Row total, CallTree tree) {

  /** Returns the region's name. */
  public String name() {
    return total.name();
  }

  /** Returns one row for each timer inside, the largest exclusive time first. */
  public List<Row> rows() {
    return tree.flatten();
  }

  /** The figures of a region, as they are summed. */
  public record Builder(Row.Builder total, CallTree.Builder tree) {
    /** Starts with no figures. */
    public Builder(String name) {
      this(Row.builder(name), new CallTree.Builder());
    }

    /** Returns the region. */
    public Region build() {
      return new Region(total.build(), tree.build());
    }
  }

  Region minus(Region earlier) {
    return new Region(total.minus(earlier.total), tree.minus(earlier.tree));
  }

  boolean isEmpty() {
    return total.isEmpty() && tree.nodes().isEmpty();
  }
}
