package dev.warptime.internal.clock;

import dev.warptime.profile.Costs;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A physical device, which its queues share, and what has been learned about its driver. */
public final class Hardware {

  public final String name;

  /** Why none of its times can be trusted, as part of a sentence. */
  public volatile @Nullable String clockFault;

  /** Why its spans cannot be trusted, though its commands' times can. */
  public volatile @Nullable String fenceFault;

  public final AtomicBoolean fencesChecked = new AtomicBoolean();

  public Hardware(String name) {
    this.name = name;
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
