package dev.warptime.micrometer;

import dev.warptime.internal.backend.Internals;
import dev.warptime.internal.output.Pacer;
import dev.warptime.micrometer.Totals.Series;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Publishes every timer's, command's and device's totals as counters. They are read from snapshots,
 * so timed calls cost no more than before. Thread-safe.
 *
 * <pre>{@code
 * WarptimeMetrics metrics = new WarptimeMetrics();
 * metrics.bindTo(registry);
 * }</pre>
 *
 * <p>A registry cannot ask for new meters, so a daemon thread looks for new figures every second,
 * or less often if that would take over 1% of its time. It ends when this is closed, or all of its
 * registries are.
 */
public final class WarptimeMetrics implements MeterBinder, AutoCloseable {
  private static final int SEARCH_PERIOD_IN_COSTS = 100;

  private static final Duration SEARCH_PERIOD = Duration.ofSeconds(1);

  private final Readings readings = new Readings();
  private final Map<MeterRegistry, Set<Series>> published = new ConcurrentHashMap<>();
  private @Nullable Pacer search;

  /** Publishes nothing until it is bound. */
  public WarptimeMetrics() {}

  @Override
  public void bindTo(MeterRegistry registry) {
    synchronized (this) {
      published.putIfAbsent(registry, new HashSet<>());
      if (search == null || search.isStopped()) {
        search = new Pacer(SEARCH_PERIOD_IN_COSTS);
        search.repeat("warptime-micrometer", SEARCH_PERIOD, SEARCH_PERIOD, this::search);
      }
    }
    refresh();
  }

  /** Registers the figures that have appeared, now. Call it before a short program's last push. */
  public void refresh() {
    published.keySet().removeIf(MeterRegistry::isClosed);
    List<Series> all = readings.findSeries();
    published.forEach(
        (registry, known) -> {
          synchronized (known) {
            all.stream().filter(known::add).forEach(series -> register(series, registry));
          }
        });
  }

  private void register(Series series, MeterRegistry registry) {
    try {
      // A registry holds its first argument weakly, and the function strongly.
      FunctionCounter.builder(series.name(), readings, unused -> readings.read(series))
          .baseUnit(series.unit())
          .tags(series.tags())
          .register(registry);
    } catch (RuntimeException e) {
      Internals.note(
          "A registry refused a meter named "
              + series.name()
              + ", with "
              + e.getClass().getName()
              + ".");
    }
  }

  private void search() {
    refresh();
    synchronized (this) {
      if (published.isEmpty()) {
        close();
      }
    }
  }

  /** Stops looking for new figures. */
  @Override
  public synchronized void close() {
    published.clear();
    if (search != null) {
      search.stop();
    }
  }
}
