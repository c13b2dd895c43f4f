package dev.warptime;

import dev.warptime.profile.Costs;
import dev.warptime.spi.Device;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A physical device, which its queues share, and what has been learned about its driver. */
final class Hardware {
  private static final Map<Object, Hardware> KNOWN = new ConcurrentHashMap<>();

  final String name;

  /** Why none of its times can be trusted, as part of a sentence. */
  volatile @Nullable String clockFault;

  /** Why its spans cannot be trusted, though its commands' times can. */
  volatile @Nullable String fenceFault;

  final AtomicBoolean fencesChecked = new AtomicBoolean();

  private Hardware(String name) {
    this.name = name;
  }

  static Hardware of(Device device, String deviceName) {
    Object identity = device.hardware();
    return identity == null
        ? new Hardware(deviceName)
        : KNOWN.computeIfAbsent(identity, id -> new Hardware(id.toString()));
  }

  @Nullable String spanFault() {
    return clockFault != null ? clockFault : fenceFault;
  }

  boolean canGive(Costs.Source source) {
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
