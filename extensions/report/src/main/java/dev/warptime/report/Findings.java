package dev.warptime.report;

import static java.util.stream.Collectors.joining;

import dev.warptime.internal.text.ShortNames;
import dev.warptime.internal.text.TerminalText;
import dev.warptime.internal.text.Units;
import dev.warptime.profile.CommandKind;
import dev.warptime.profile.Costs;
import dev.warptime.profile.DeviceUse;
import dev.warptime.profile.Metric;
import dev.warptime.profile.Profile;
import dev.warptime.profile.Row;
import dev.warptime.profile.ThreadTotal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Says in words what a report's figures show. What was not measured is not mentioned. */
final class Findings {
  record Finding(String topic, String text) {}

  private static final int TOP = 3;

  private final Report report;
  private final Profile profile;
  private final ShortNames names;
  private final List<Finding> findings = new ArrayList<>();

  private Findings(Report report) {
    this.report = report;
    profile = report.profile();
    names = ShortNames.in(profile);
  }

  static List<Finding> of(Report report) {
    Findings found = new Findings(report);
    found.addTopCosts("Host time", Stacks.host(found.profile), "in timers");
    Stacks device = Stacks.device(found.profile);
    found.addTopCosts(
        "Device time",
        device,
        device.metric() == Metric.DEVICE_BUSY
            ? "in commands"
            : "in spans, which include idle gaps and waits for other queues");
    found.profile.devices().forEach(found::addIdle);
    found.profile.devices().forEach(found::addOverlap);
    found.addBlocked();
    found.addTransfers();
    found.addImbalance();
    report.warnings().forEach(warning -> found.add("Caution", "%s", warning));
    return found.findings;
  }

  private void add(String topic, String format, Object... parts) {
    findings.add(
        new Finding(topic, TerminalText.escape(String.format(Locale.ROOT, format, parts))));
  }

  private void addTopCosts(String topic, Stacks stacks, String where) {
    if (stacks.totalNanos() > 0) {
      add(topic, "%s %s. The largest parts: %s.", about(stacks), where, largest(stacks));
    }
  }

  private String largest(Stacks stacks) {
    Map<String, Long> byName = new TreeMap<>();
    for (int i = 0; i < stacks.ownNanos().size(); i++) {
      byName.merge(stacks.tree().nodes().get(i).row().name(), stacks.ownNanos().get(i), Long::sum);
    }
    long total = stacks.totalNanos();
    return byName.entrySet().stream()
        .filter(entry -> entry.getValue() > 0)
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .limit(TOP)
        .map(
            entry -> names.of(entry.getKey()) + " (" + Units.percent(entry.getValue(), total) + ")")
        .collect(joining(", "));
  }

  private void addIdle(DeviceUse device) {
    if (device.windowNanos() > 0) {
      add(
          "Device idle",
          "%s was idle, or ran unobserved work, for %s%s of the %s from its first command to its last.",
          device.name(),
          device.estimated() ? "about " : "",
          Units.percent(device.idleOrUnobservedNanos(), device.windowNanos()),
          Units.duration(device.windowNanos()));
    }
  }

  private void addOverlap(DeviceUse device) {
    long sum = device.commands().stream().mapToLong(Row::deviceBusyNanos).sum();
    // Under a percent, it may be no more than the rounding of a driver's timestamps.
    if (!device.estimated() && sum - device.busyNanos() > sum / 100) {
      add(
          "Overlap",
          "Commands on %s ran side by side: %s of them fitted into %s.",
          device.name(),
          Units.duration(sum),
          Units.duration(device.busyNanos()));
    }
  }

  private void addBlocked() {
    Stacks blocked = Stacks.of(profile.tree(), Metric.BLOCKED);
    if (blocked.totalNanos() > 0) {
      add(
          "Host blocked",
          "%s waiting for a device%s, which is %s of the run. Where: %s.",
          about(blocked),
          threads() > report.sources().size() ? ", summed over threads" : "",
          Units.percent(blocked.totalNanos(), profile.elapsedNanos()),
          largest(blocked));
    }
  }

  private void addTransfers() {
    Row kernels = sumOfCommands(kind -> kind == CommandKind.KERNEL);
    Row transfers = sumOfCommands(CommandKind::isTransfer);
    if (kernels.deviceBusyNanos() > 0 && transfers.has(Metric.DEVICE_BUSY)) {
      add(
          "Transfers",
          "Transfers took %s and kernels %s, so moving data is %s of the two.",
          busy(transfers),
          busy(kernels),
          Units.percent(
              transfers.deviceBusyNanos(),
              transfers.deviceBusyNanos() + kernels.deviceBusyNanos()));
    }
  }

  private Row sumOfCommands(Predicate<CommandKind> wanted) {
    Row.Builder sum = Row.builder("");
    profile.commands().stream()
        .filter(row -> row.commandKind().filter(wanted).isPresent())
        .forEach(sum::add);
    return sum.build();
  }

  private void addImbalance() {
    report.spreads().stream()
        .filter(spread -> spread.metric() != Metric.INCLUSIVE)
        .max(Comparator.comparingLong(spread -> spread.maxNanos() - spread.meanNanos()))
        .ifPresent(this::addImbalance);
    if (!report.isMerged() && profile.threads().size() > 1) {
      addThreadImbalance();
    }
    profile.costs().entrySet().stream()
        .filter(entry -> imbalance(entry.getValue()) > 1)
        .max(Comparator.comparingDouble(entry -> imbalance(entry.getValue())))
        .ifPresent(entry -> addImbalance(entry.getKey(), entry.getValue()));
  }

  private void addImbalance(Spread spread) {
    add(
        "Imbalance",
        "The processes differ most in the %s of %s: %s on %s, which is %s times the mean.",
        Figure.of(spread.metric()).words(),
        names.of(spread.name()),
        Units.duration(spread.maxNanos()),
        report.sources().get(spread.slowest()).name(),
        Units.ratio(spread.imbalance()));
  }

  private void addThreadImbalance() {
    ThreadTotal busiest =
        Collections.max(profile.threads(), Comparator.comparingLong(t -> t.nanos() / t.threads()));
    double mean =
        (double) profile.threads().stream().mapToLong(ThreadTotal::nanos).sum() / threads();
    if (mean > 0) {
      add(
          "Imbalance",
          "Of %s, %s %s times the mean in timers.",
          Units.count(threads(), "thread"),
          busiest.threads() == 1
              ? busiest.name() + " spent"
              : "the " + busiest.threads() + " named " + busiest.name() + " averaged",
          Units.ratio((double) busiest.nanos() / busiest.threads() / mean));
    }
  }

  private void addImbalance(String timer, Costs costs) {
    add(
        "Imbalance",
        "The costliest of the %s of %s, slot %s, costs %s times the mean.",
        Units.count(costs.size(), "slot"),
        names.of(timer),
        costs.costliestSlot(),
        Units.ratio(imbalance(costs)));
  }

  private static double imbalance(Costs costs) {
    LongSummaryStatistics slots = Arrays.stream(costs.toArray()).summaryStatistics();
    return slots.getSum() == 0 ? 1 : slots.getMax() / slots.getAverage();
  }

  private long threads() {
    return profile.threads().stream().mapToLong(ThreadTotal::threads).sum();
  }

  private static String about(Stacks stacks) {
    return (stacks.isEstimated() ? "About " : "") + Units.duration(stacks.totalNanos());
  }

  private static String busy(Row row) {
    return (row.estimated(Metric.DEVICE_BUSY) ? "about " : "")
        + Units.duration(row.deviceBusyNanos());
  }
}
