package dev.warptime.internal.clock;

import dev.warptime.profile.Costs;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A physical device, which its queues share, and what has been learned about its driver. */
public final class Hardware {

  public final String name;

  /** Why none of its times can be trusted, as part of a sentence. */
  public volatile @Nullable String clockFault;

  /** Why its spans cannot be trusted, though its commands' times can. */
  public volatile @Nullable String fenceFault;

  public final AtomicBoolean fencesChecked = new AtomicBoolean();

  public volatile boolean hasGivenTimes;

  /** Whether results have shown the rate of its clock, right or wrong. */
  public volatile boolean isClockChecked;

  public final AtomicInteger clockTrials = new AtomicInteger();

  /** How many nanoseconds one unit of its timestamps is, or 0 until that is known. */
  public volatile double tickNanos;

  public Hardware(String name) {
    this.name = name;
  }

  /** Returns a timestamp in nanoseconds. */
  public long toNanos(long stamp) {
    double tick = tickNanos;
    return tick == 0 || tick == 1 ? stamp : (long) (stamp * tick);
  }

  /** Returns a sentence that says that its times are corrected, if they are. */
  public Optional<String> correction() {
    return tickNanos == 0 || tickNanos == 1
        ? Optional.empty()
        : Optional.of(
            String.format(
                Locale.ROOT,
                "The driver of %s gives its times in ticks of %.2f ns, so Warptime has corrected them.",
                this,
                tickNanos));
  }

  public @Nullable String spanFault() {
    return clockFault != null ? clockFault : fenceFault;
  }

  public boolean canGive(Costs.Source source) {
    return switch (source) {
      case DEVICE_BUSY -> clockFault == null;
      case DEVICE_SPAN -> spanFault() == null;
      case HOST, CYCLES -> true;
    };
  }

  @Override
  public String toString() {
    return "device \"" + name + "\"";
  }
}
