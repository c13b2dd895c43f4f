package dev.warptime.internal.totals;

import dev.warptime.profile.ThreadTotal;
import java.util.List;
import java.util.Map;

/**
 * A reading of one thread's tallies.
 *
 * @param sharedCalls the calls that it added to the sites' shared tallies instead
 * @param sharedNanos their exclusive time
 */
public record ThreadTallies(
    String threadName, List<Tally> tallies, long sharedCalls, long sharedNanos) {
  static final int MAX_THREAD_NAMES = 1024;

  /** Adds the thread's calls and time to the total for its name. */
  public void addTotalTo(Map<String, ThreadTotal> totals) {
    long calls = sharedCalls;
    long nanos = sharedNanos;
    for (Tally tally : tallies) {
      calls += tally.site.name.isRegion() ? 0 : tally.calls;
      nanos += tally.exclusive;
    }
    String name = threadName.isEmpty() ? "(unnamed)" : threadName;
    if (totals.size() >= MAX_THREAD_NAMES && !totals.containsKey(name)) {
      name = "(other threads)";
    }
    if (calls > 0 || nanos > 0) {
      totals.merge(name, new ThreadTotal(name, 1, calls, Math.max(0, nanos)), ThreadTotal::plus);
    }
  }
}
