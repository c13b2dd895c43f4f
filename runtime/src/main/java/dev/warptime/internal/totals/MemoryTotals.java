package dev.warptime.internal.totals;

import dev.warptime.profile.MemoryUse;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sums device memory by the timer that allocated it. Thread-safe. */
public final class MemoryTotals {
  private final Total all = new Total("Total");
  private final Map<String, Total> byTimer = new LinkedHashMap<>();

  /** Returns what to run when the memory is freed. It does not keep the recording alive. */
  public synchronized Runnable allocate(@Nullable TimerName timer, long bytes) {
    Total owner =
        byTimer.computeIfAbsent(timer == null ? "(outside timers)" : timer.text(), Total::new);
    all.allocate(bytes);
    owner.allocate(bytes);
    return () -> free(owner, bytes);
  }

  private synchronized void free(Total owner, long bytes) {
    all.free(bytes);
    owner.free(bytes);
  }

  public synchronized MemoryUse read() {
    return new MemoryUse(
        all.read(),
        byTimer.values().stream()
            .map(Total::read)
            .sorted(Comparator.comparingLong(MemoryUse.Owner::peakBytes).reversed())
            .toList());
  }

  private static final class Total {
    private final String name;
    private long allocations;
    private long frees;
    private long peak;
    private long live;

    Total(String name) {
      this.name = name;
    }

    void allocate(long bytes) {
      allocations++;
      live += bytes;
      peak = Math.max(peak, live);
    }

    void free(long bytes) {
      frees++;
      live -= bytes;
    }

    MemoryUse.Owner read() {
      return new MemoryUse.Owner(name, allocations, frees, peak, live);
    }
  }
}
