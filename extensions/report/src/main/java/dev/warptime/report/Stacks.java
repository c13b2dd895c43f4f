package dev.warptime.report;

import dev.warptime.internal.text.Column;
import dev.warptime.internal.text.TerminalText;
import dev.warptime.profile.CallTree;
import dev.warptime.profile.Metric;
import dev.warptime.profile.Profile;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * One kind of time for each node of a call tree, without that of the nodes below it. A flame graph
 * adds those back.
 *
 * @param ownNanos in the order of the tree's nodes
 */
record Stacks(CallTree tree, Metric metric, List<Long> ownNanos) {
  /** flamegraph.pl would read a number at the end of the last name as a second weight. */
  private static final Pattern SPACE_BEFORE_LAST_NUMBER =
      Pattern.compile("\\p{Z}(?=[\\d.]*$)", Pattern.UNICODE_CHARACTER_CLASS);

  static Stacks host(Profile profile) {
    return of(profile.tree(), Metric.EXCLUSIVE);
  }

  static Stacks device(Profile profile) {

    return of(profile.tree(), Column.deviceTime(profile));
  }

  static Stacks of(CallTree tree, Metric metric) {
    List<CallTree.Node> nodes = tree.nodes();
    Long[] own = new Long[nodes.size()];
    // The real callers of folded calls include them already.
    boolean[] isFolded = foldedIn(nodes);
    // Back to front, a node's callees have been summed one level down by the time it is reached.
    long[] sumAtDepth = new long[nodes.size() + 1];
    for (int i = nodes.size() - 1; i >= 0; i--) {
      int depth = nodes.get(i).depth();
      long callees = sumAtDepth[depth + 1];
      long figure = isFolded[i] && metric.includesCallees() ? 0 : nodes.get(i).row().get(metric);
      own[i] = metric.includesCallees() ? Math.max(0, figure - callees) : figure;
      sumAtDepth[depth] += own[i] + callees;
      sumAtDepth[depth + 1] = 0;
    }
    return new Stacks(tree, metric, List.of(own));
  }

  private static boolean[] foldedIn(List<CallTree.Node> nodes) {
    boolean[] isFolded = new boolean[nodes.size()];
    for (int i = 0; i < nodes.size(); i++) {
      CallTree.Node node = nodes.get(i);
      isFolded[i] =
          node.depth() > 0
              ? isFolded[i - 1]
              : node.row().isEmpty() && node.row().name().equals(CallTree.OTHER_PATHS);
    }
    return isFolded;
  }

  long totalNanos() {
    return ownNanos.stream().mapToLong(Long::longValue).sum();
  }

  boolean isEstimated() {
    return tree.nodes().stream().anyMatch(node -> node.row().estimated(metric));
  }

  void writeFolded(Writer out) throws IOException {
    List<String> path = new ArrayList<>();
    for (int i = 0; i < ownNanos.size(); i++) {
      CallTree.Node node = tree.nodes().get(i);
      path.subList(node.depth(), path.size()).clear();
      path.add(frame(node.row().name()));
      if (ownNanos.get(i) > 0) {
        out.write(String.join(";", path) + " " + ownNanos.get(i) + "\n");
      }
    }
  }

  /**
   * The format has no escapes, so a semicolon is written out as the table does a control character.
   */
  private static String frame(String name) {
    String text = TerminalText.escape(name).replace(";", "\\u003b");
    return text.isEmpty() ? "(unnamed)" : SPACE_BEFORE_LAST_NUMBER.matcher(text).replaceAll("_");
  }
}
