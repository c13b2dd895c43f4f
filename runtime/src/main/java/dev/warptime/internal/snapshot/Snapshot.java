package dev.warptime.internal.snapshot;

import dev.warptime.internal.device.HeldQueue;
import dev.warptime.internal.device.Queues;
import dev.warptime.internal.timeline.TimelineEvents;
import dev.warptime.internal.totals.CommandTotals;
import dev.warptime.internal.totals.Recording;
import dev.warptime.internal.totals.Site;
import dev.warptime.internal.totals.SpanTotals;
import dev.warptime.internal.totals.Tally;
import dev.warptime.internal.totals.ThreadTallies;
import dev.warptime.profile.CallTree;
import dev.warptime.profile.Note;
import dev.warptime.profile.Profile;
import dev.warptime.profile.Region;
import dev.warptime.profile.Row;
import dev.warptime.profile.ThreadTotal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Turns a recording into a {@link Profile}, while its threads go on recording. */
public final class Snapshot {
  private final Recording recording;
  private final List<SiteSum> sums = new ArrayList<>();
  private final Map<String, ThreadTotal> threads = new LinkedHashMap<>();
  private final CallTree.Builder tree = new CallTree.Builder();
  private final Map<String, Region.Builder> regions = new LinkedHashMap<>();

  private final HardwareSums devices = new HardwareSums();
  private final Set<String> unexplainedSpans = new LinkedHashSet<>();

  private Snapshot(Recording recording) {
    this.recording = recording;
  }

  /**
   * Returns the figures so far.
   *
   * @param liveThreads retires the dead threads, and returns the others' tallies
   * @param lastingNotes notes on what outlives a recording
   */
  public static Profile of(
      Recording recording,
      Supplier<List<ThreadTallies>> liveThreads,
      Queues queues,
      List<Note> lastingNotes) {
    return new Snapshot(recording).take(liveThreads, queues, lastingNotes);
  }

  private Profile take(
      Supplier<List<ThreadTallies>> liveThreads, Queues queues, List<Note> lastingNotes) {
    long elapsed;
    recording.tallyLock.lock();
    try {
      sumTallies(liveThreads.get());
      sumSpans();
      sumCommands();
      recording.cycles.values().forEach(total -> chargeWithCallers(total.site, total.toRow()));
      elapsed = recording.elapsedNanos();
    } finally {
      recording.tallyLock.unlock();
    }
    markCallersOfSampledSites();
    buildTrees();
    return Profile.builder(
            new Profile.Window(recording.origin(), 0, elapsed, recording.clock.readCostNanos()))
        .tree(tree.build())
        .regions(regions.values().stream().map(Region.Builder::build).toList())
        .threads(List.copyOf(threads.values()))
        .costs(recording.costs.toMap())
        .devices(devices.toList())
        .memory(recording.memory.read())
        .completions(recording.completions.toRows())
        .notes(notes(queues, lastingNotes))
        .build();
  }

  /** Sites made after the list was read are left for the next snapshot. */
  private void sumTallies(List<ThreadTallies> alive) {
    for (Site site : recording.sites.toList()) {
      sums.add(new SiteSum(site));
    }
    threads.putAll(recording.retiredThreads);
    for (ThreadTallies thread : alive) {
      thread.addTotalTo(threads);
      for (Tally tally : thread.tallies()) {
        if (tally.site.index < sums.size()) {
          sums.get(tally.site.index).add(tally);
        }
      }
    }
  }

  private void sumSpans() {
    for (SpanTotals.Total total : recording.spans.all()) {
      if (total.from.index < sums.size()) {
        SpanTotals.Reading reading = total.read(recording.notes);
        SiteSum owner = sums.get(total.from.index);
        for (Site site = total.from; site != null && site != total.until; site = site.caller) {
          sums.get(site.index).addSpans(reading, owner);
        }
      }
    }
  }

  private void sumCommands() {
    for (CommandTotals.Total total : recording.commands.toList()) {
      if (total.site.index < sums.size()) {
        Row row = total.toRow();
        devices.add(total, row);
        sums.get(total.site.index).addOwnCommand(row);
        chargeWithCallers(total.site, row);
        if (total.hardware.clockFault != null) {
          recording.notes.addOnce(
              "Commands on "
                  + total.hardware
                  + " have no times, because "
                  + total.hardware.clockFault
                  + ". Use sync = true.");
        }
      }
    }
  }

  private void chargeWithCallers(Site innermost, Row work) {
    if (innermost.index < sums.size()) {
      for (Site site = innermost; site.caller != null; site = site.caller) {
        sums.get(site.index).charge(work);
      }
    }
  }

  private void markCallersOfSampledSites() {
    for (SiteSum sum : sums) {
      Site caller = sum.isSampled() ? sum.site.caller : null;
      while (caller != null && caller.name.isRegion()) {
        caller = caller.caller;
      }
      if (caller != null) {
        sums.get(caller.index).markCalleeSampled();
      }
    }
  }

  /**
   * Each timer goes into the whole tree, from which regions are left out, and into its regions'.
   */
  private void buildTrees() {
    List<List<CallTree.Builder>> placesBySite = new ArrayList<>();
    for (SiteSum sum : sums) {
      Site caller = sum.site.caller;
      placesBySite.add(caller == null ? List.of(tree) : place(sum, placesBySite.get(caller.index)));
    }
    for (SiteSum sum : sums) {
      for (Row command : sum.ownCommands()) {
        placesBySite
            .get(sum.site.index)
            .forEach(place -> place.command(command.name()).add(command));
      }
    }
  }

  private List<CallTree.Builder> place(SiteSum sum, List<CallTree.Builder> callerPlaces) {
    Row row = sum.toRow();
    List<CallTree.Builder> places = new ArrayList<>(callerPlaces);
    if (sum.site.name.isRegion()) {
      Region.Builder region = regions.computeIfAbsent(row.name(), Region.Builder::new);
      region.total().add(row);
      places.add(region.tree());
    } else {
      places.replaceAll(place -> place.callee(row.name()));
      places.forEach(place -> place.add(row));
      if (recording.commands.expected && sum.hasUnexplainedSpan(row)) {
        unexplainedSpans.add(row.name());
      }
    }
    return places;
  }

  private List<Note> notes(Queues queues, List<Note> lastingNotes) {
    List<Note> notes = new ArrayList<>(recording.notes.toList());
    notes.addAll(lastingNotes);
    TimelineEvents timeline = recording.timeline;
    if (timeline != null && timeline.losses.count() > 0) {
      String text =
          "The timeline dropped an old event to keep within "
              + timeline.capacity
              + ", which changes no figure. For more, raise the setting timeline, or use filter.";
      notes.add(new Note(text, timeline.losses.count()));
    }
    for (String timer : unexplainedSpans) {
      String text =
          "Over half of the span of \""
              + timer
              + "\" is not in the commands seen inside it. Its queue was idle, waited for another queue's event, or ran commands that did not go through ProfiledCL, such as a library's.";
      notes.add(new Note(text, 1));
    }
    for (HeldQueue queue : queues.held()) {
      long collected = queue.backlog.collectedCount();
      long added = queue.backlog.addedCount();
      if (collected < added) {
        String text =
            String.format(
                "%s of the %s results from %s had not arrived, and are missing. Profiler.flush()"
                    + " waits for them.",
                added - collected, added, queue);
        notes.add(new Note(text, 1));
      }
    }
    return notes;
  }
}
