package dev.warptime.report;

import dev.warptime.internal.text.TerminalText;
import dev.warptime.internal.text.Units;
import dev.warptime.profile.Timeline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * A process's timeline among the others.
 *
 * @param offsetNanos how much later than the first it began, by the hosts' wall clocks
 * @param loss a sentence on what it dropped, or nothing
 */
record PlacedTimeline(String process, long offsetNanos, Timeline timeline, String loss) {
  static List<PlacedTimeline> in(Report report) {
    List<PlacedTimeline> placed = new ArrayList<>();
    for (Source source : report.sources()) {
      Timeline timeline = source.timeline();
      if (timeline != null) {
        long offset =
            TimeUnit.NANOSECONDS.convert(
                Duration.between(report.profile().window().origin(), source.origin()));
        placed.add(new PlacedTimeline(source.name(), offset, timeline, loss(timeline, offset)));
      }
    }
    return placed;
  }

  private static String loss(Timeline timeline, long offset) {
    return timeline.dropped() == 0
        ? ""
        : String.format(
            "The timeline dropped %s since recording began, and is complete only from %s on.",
            Units.count(timeline.dropped(), "event"),
            Units.duration(offset + timeline.completeFromNanos()));
  }

  /** Returns this with its labels written as the tables write names. */
  PlacedTimeline escaped() {
    List<Timeline.Lane> lanes =
        timeline.lanes().stream()
            .map(
                lane ->
                    new Timeline.Lane(TerminalText.escape(lane.name()), lane.kind(), lane.slices()))
            .toList();
    return new PlacedTimeline(
        TerminalText.escape(process),
        offsetNanos,
        new Timeline(lanes, timeline.dropped(), timeline.completeFromNanos()),
        loss);
  }
}
