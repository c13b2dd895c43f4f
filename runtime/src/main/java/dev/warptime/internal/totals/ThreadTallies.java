package dev.warptime.internal.totals;

import dev.warptime.profile.ThreadTotal;
import java.util.List;
import java.util.Map;

/** One thread's tallies, one for each site that it has visited. */
public record ThreadTallies(String threadName, List<Tally> tallies) {
  static final int MAX_THREAD_NAMES = 1024;

  /** Adds the thread's calls and time to the total for its name. */
  public void addTotalTo(Map<String, ThreadTotal> totals) {
    long calls = 0;
    long nanos = 0;
    for (Tally tally : tallies) {
      calls += tally.site.name.isRegion() ? 0 : tally.calls;
      nanos += tally.exclusive;
    }
    String name = threadName.isEmpty() ? "(unnamed)" : threadName;
    if (totals.size() >= MAX_THREAD_NAMES && !totals.containsKey(name)) {
      name = "(other threads)";
    }
    if (calls > 0) {
      totals.merge(name, new ThreadTotal(name, 1, calls, Math.max(0, nanos)), ThreadTotal::plus);
    }
  }
}
