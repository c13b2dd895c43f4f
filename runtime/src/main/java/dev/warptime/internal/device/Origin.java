package dev.warptime.internal.device;

import dev.warptime.internal.timeline.CallRing;
import dev.warptime.internal.totals.CallPath;
import dev.warptime.internal.totals.Recording;
import dev.warptime.internal.totals.TimerName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where in the program device work came from.
 *
 * @param lane the enqueuing thread's lane, if a timeline is being recorded
 * @param slots the cost slots of the {@code @KernelTimed} calls that were open
 * @param witness whom to tell of a failure, under the setting {@code check}
 */
public record Origin(
    Recording recording,
    CallPath path,
    CallRing.@Nullable Writer lane,
    Sender sender,
    List<Slot> slots,
    FailureCheck.@Nullable Witness witness) {
  /** One timer's cost slot. */
  public record Slot(TimerName timer, int index) {}
}
