package dev.warptime.internal.device;

import dev.warptime.spi.Device;
import dev.warptime.spi.Event;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * The incomplete user events that commands are known to wait for, and the queues that each holds
 * back. Only the program can open such a gate, so a wait behind one may never end. Thread-safe.
 */
public final class Gates {
  private record Gate(Event event, Set<Device> queues) {}

  private final Map<Long, Gate> byHandle = new HashMap<>();
  private volatile boolean areAny;
  private int pruneAtSize;

  /** Notes that a queue waits for a user event. The supplier takes a reference to it. */
  public synchronized void add(Device queue, long handle, Supplier<Event> event) {
    if (byHandle.size() >= pruneAtSize) {
      prune();
    }
    byHandle
        .computeIfAbsent(handle, unused -> new Gate(event.get(), new HashSet<>()))
        .queues
        .add(queue);
    areAny = true;
  }

  /** Notes that a queue waits for a command on another, and so for whatever holds that one back. */
  public synchronized void follow(Device queue, Device other) {
    byHandle.values().stream()
        .filter(gate -> gate.queues.contains(other))
        .forEach(gate -> gate.queues.add(queue));
  }

  public boolean holdBack(Device queue) {
    if (!areAny) {
      return false;
    }
    synchronized (this) {
      return byHandle.values().stream()
          .anyMatch(gate -> gate.queues.contains(queue) && !isOpen(gate));
    }
  }

  /** Lets go of the events that are complete. */
  void prune() {
    if (areAny) {
      synchronized (this) {
        byHandle.values().removeIf(Gates::tryRelease);
        areAny = !byHandle.isEmpty();
        pruneAtSize = 2 * byHandle.size() + 1;
      }
    }
  }

  private static boolean tryRelease(Gate gate) {
    boolean isOpen = isOpen(gate);
    try {
      if (isOpen) {
        gate.event.release();
      }
    } catch (RuntimeException e) {
      // The event is of no more use, whether or not the driver has let go of it.
    }
    return isOpen;
  }

  private static boolean isOpen(Gate gate) {
    try {
      return gate.event.hasEnded();
    } catch (RuntimeException failed) {
      return true;
    }
  }
}
