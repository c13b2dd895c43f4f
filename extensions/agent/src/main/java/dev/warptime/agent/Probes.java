package dev.warptime.agent;

import dev.warptime.NamedTimer;
import dev.warptime.internal.backend.Internals;
import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The timers of rewritten methods, by number. Rewritten code calls this class; programs must not.
 */
public final class Probes {
  private static final Object LOCK = new Object();
  private static final List<Probe> PROBES = new ArrayList<>();

  /** By name, since a record's own hashCode is slow to link. */
  private static final Map<String, List<Integer>> IDS = new HashMap<>();

  /**
   * Read without the lock. A timer is immutable, and a thread that misses one asks again under it.
   */
  private static @Nullable NamedTimer[] timers = new NamedTimer[0];

  private Probes() {}

  /** The same method gets the same number when it is loaded or rewritten again. */
  static int register(Probe probe) {
    synchronized (LOCK) {
      List<Integer> namesakes = IDS.computeIfAbsent(probe.name(), unused -> new ArrayList<>(1));
      for (int id : namesakes) {
        if (PROBES.get(id).equals(probe)) {
          return id;
        }
      }
      namesakes.add(PROBES.size());
      PROBES.add(probe);
      return PROBES.size() - 1;
    }
  }

  static Probe get(int id) {
    synchronized (LOCK) {
      return PROBES.get(id);
    }
  }

  /** Returns the timer of a rewritten method. */
  public static NamedTimer timer(int id) {
    @Nullable NamedTimer[] known = timers;
    NamedTimer timer = id < known.length ? known[id] : null;
    return timer != null ? timer : newTimer(id);
  }

  /** Outside the lock, because this may start the engine. */
  private static NamedTimer newTimer(int id) {
    Probe probe = get(id);
    NamedTimer timer = probe.newTimer();
    set(id, timer);
    if (probe.reason() == Probe.Reason.MATCHED) {
      Throttle.INSTANCE.watch(probe.name(), id);
    }
    return timer;
  }

  /** Makes a method record nothing from now on. */
  static void silence(int id) {
    set(id, Inert.TIMER);
  }

  private static void set(int id, NamedTimer timer) {
    synchronized (LOCK) {
      if (id >= timers.length) {
        timers = Arrays.copyOf(timers, 2 * id + 1);
      }
      timers[id] = timer;
    }
  }

  /**
   * Returns a wrapper's timer, or one that records nothing if the method that it calls times
   * itself.
   */
  public static NamedTimer unlessTimedInPlace(NamedTimer timer, Class<?> target, String method) {
    Dispatch.Target called = Dispatch.of(target, method).orElse(null);
    if (called == null) {
      return timer;
    }
    if (called.probe().reason() == Probe.Reason.ASKED_FOR) {
      return Inert.TIMER;
    }
    // A wrapper knows more than a pattern does, such as whether to sync.
    if (timer(called.id()) != Inert.TIMER) {
      Throttle.INSTANCE.forget(called.probe().name());
      silence(called.id());
    }
    return timer;
  }

  /**
   * Returns a method's timer, or one that records nothing if this is the super call of an override
   * with the same timer.
   */
  public static NamedTimer unlessOverridden(
      NamedTimer timer, Class<?> receiver, Class<?> owner, String method) {
    Dispatch.Target called = receiver == owner ? null : Dispatch.of(receiver, method).orElse(null);
    return called != null && called.owner() != owner && called.probe().name().equals(timer.name())
        ? Inert.TIMER
        : timer;
  }

  /** Links a call of a native method that takes a queue. */
  public static CallSite linkNative(
      MethodHandles.Lookup caller, String name, MethodType type, MethodHandle target, int id)
      throws ReflectiveOperationException {
    return new ConstantCallSite(
        NativeCalls.timed(caller, target.asFixedArity().asType(type), timer(id)));
  }

  /** A class of its own, so that registering a probe does not start the engine. */
  private static final class Inert {
    static final NamedTimer TIMER = (NamedTimer) Internals.ENGINE.inertTimer();
  }
}
