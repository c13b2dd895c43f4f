package dev.warptime.internal.listen;

import dev.warptime.spi.EndedCommand;
import dev.warptime.spi.Listener;
import java.util.ArrayList;
import java.util.List;
import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Description;
import jdk.jfr.Enabled;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Period;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;
import org.jspecify.annotations.Nullable;

/**
 * Passes calls and commands on to Flight Recorder. The events are off by default: a recording made
 * for something else must not slow every timer down, or fill up with their calls.
 */
final class FlightEvents implements Listener {
  @Name("dev.warptime.Call")
  @Label("Timed Call")
  @Category("Warptime")
  @Enabled(false)
  @StackTrace(false)
  static final class CallEvent extends Event {
    @Label("Timer")
    @Nullable String name;

    @Label("Depth")
    int depth;

    @Label("Failed")
    boolean failed;
  }

  @Name("dev.warptime.Command")
  @Label("Device Command")
  @Period("endChunk")
  @Description("Its time and thread are those of collecting the result, not of the command")
  @Category("Warptime")
  @Enabled(false)
  @StackTrace(false)
  static final class CommandEvent extends Event {
    @Label("Command")
    @Nullable String name;

    @Label("Queue")
    @Nullable String queue;

    @Label("Timer")
    @Nullable String timer;

    @Label("Device Busy")
    @Timespan
    long busy;

    @Label("Delay")
    @Timespan
    long delay;

    @Label("Bytes")
    @DataAmount
    long bytes;
  }

  /** How Flight Recorder spells a time that is not known. */
  private static final long ABSENT = Long.MIN_VALUE;

  /** By depth, with null for calls that were entered before the recording began. */
  private final ThreadLocal<List<@Nullable CallEvent>> open =
      ThreadLocal.withInitial(ArrayList::new);

  /** As a recording stops or is dumped, {@code collect} takes in the commands that have ended. */
  static void register(Runnable collect) {
    FlightRecorder.register(CallEvent.class);
    FlightRecorder.addPeriodicEvent(CommandEvent.class, collect);
  }

  static void unregister(Runnable collect) {
    FlightRecorder.removePeriodicEvent(collect);
  }

  static boolean areWanted() {
    return new CallEvent().isEnabled() || new CommandEvent().isEnabled();
  }

  @Override
  public void entered(String name, int depth) {
    List<@Nullable CallEvent> events = open.get();
    while (events.size() <= depth) {
      events.add(null);
    }
    CallEvent event = new CallEvent();
    events.set(depth, event);
    event.begin();
  }

  @Override
  public void exited(String name, int depth, boolean failed) {
    CallEvent event = open.get().set(depth, null);
    if (event != null) {
      event.name = name;
      event.depth = depth;
      event.failed = failed;
      event.commit();
    }
  }

  @Override
  public void commandEnded(EndedCommand ended) {
    CommandEvent event = new CommandEvent();
    long queued = ended.queuedNanos();
    event.name = ended.command().name();
    event.queue = ended.queue();
    event.timer = ended.timer();
    event.busy = ended.endNanos() - ended.startNanos();
    event.delay = queued == 0 || queued > ended.startNanos() ? ABSENT : ended.startNanos() - queued;
    event.bytes = ended.command().bytes();
    event.commit();
  }
}
