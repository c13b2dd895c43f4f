package dev.warptime.internal.totals;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Grows the shared call tree. A path holds each name once, so recursion leads back to the site of
 * the outermost call. A region starts afresh, so that its table sees every timer inside it.
 */
public final class Sites {
  public static final int MAX_SITES = 131_072;

  public final Site root = new Site(0, TimerName.ROOT, null, null);

  private final Notes notes;
  private final ThreadUsage usage;
  private final List<Site> all = new ArrayList<>(List.of(root));
  private final Map<Long, Site> callees = new ConcurrentHashMap<>();

  Sites(Notes notes, ThreadUsage usage) {
    this.usage = usage;
    this.notes = notes;
  }

  /** Returns where a call of {@code name} from {@code caller} is counted. */
  public Site callee(Site caller, TimerName name) {
    Site site = callees.get(key(caller, name));
    if (site == null) {
      site = alreadyOnPath(caller, name);
    }
    return site != null ? site : add(caller, name);
  }

  public synchronized List<Site> toList() {
    return List.copyOf(all);
  }

  private static @Nullable Site alreadyOnPath(Site innermost, TimerName name) {
    for (Site site = innermost; site != null; site = site.caller) {
      if (site.name.id() == name.id()) {
        return site;
      }
      if (site.name.isRegion() && !name.isRegion()) {
        break;
      }
    }
    return null;
  }

  private synchronized Site add(Site caller, TimerName name) {
    Site site = callees.get(key(caller, name));
    if (site != null) {
      return site;
    }
    if (all.size() > MAX_SITES && caller != root) {
      notes.add(
          "The call tree reached its limit of "
              + MAX_SITES
              + " paths. A call by a new path is shown at the top level, outside any region.");
      return add(root, name);
    }
    site = new Site(all.size(), name, caller, usage.isMeasured() ? new UsageTotal(usage) : null);
    all.add(site);
    callees.put(key(caller, name), site);
    return site;
  }

  private static long key(Site caller, TimerName name) {
    return PairKey.of(caller.index, name.id());
  }
}
