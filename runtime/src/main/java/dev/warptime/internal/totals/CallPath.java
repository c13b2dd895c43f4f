package dev.warptime.internal.totals;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The timers that are open around some device work, and so are charged for it.
 *
 * @param site the innermost one that has its own place in the tree
 * @param folded those inside it, outermost first; mostly none
 */
public record CallPath(Site site, List<Site> folded) {
  public CallPath(Site site) {
    this(site, List.of());
  }

  public Site innermost() {
    return folded.isEmpty() ? site : folded.get(folded.size() - 1);
  }

  /** Passes on the sites that lie inside a shorter path, or with null all of them. */
  public void forEachInside(@Nullable CallPath outer, Consumer<Site> action) {
    folded.stream().skip(outer == null ? 0 : outer.folded.size()).forEach(action);
    for (Site each = site;
        each.caller != null && (outer == null || each != outer.site);
        each = each.caller) {
      action.accept(each);
    }
  }
}
