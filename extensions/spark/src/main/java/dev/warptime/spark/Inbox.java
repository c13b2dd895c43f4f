package dev.warptime.spark;

import dev.warptime.report.Merge;
import dev.warptime.report.Report;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/** The latest profile of each executor, dead or alive. Thread-safe. */
final class Inbox {
  private static final Comparator<String> BY_NUMBER =
      Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());

  private final Map<String, Message> latest = new TreeMap<>(BY_NUMBER);

  /** The round that each executor has promised and not yet sent. */
  private final Map<String, Long> owed = new TreeMap<>(BY_NUMBER);

  /** Executors that have sent their last profile, or never will. */
  private final Set<String> ended = new HashSet<>();

  synchronized void markEnded(String executor) {
    ended.add(executor);
    notifyAll();
  }

  synchronized void add(Message message) {
    Message known = latest.get(message.executor());
    if (known != null && known.round() >= message.round()) {
      return;
    }
    if (message.json() == null) {
      owed.merge(message.executor(), message.round(), Math::max);
    } else {
      latest.put(message.executor(), message);
      owed.computeIfPresent(
          message.executor(), (id, round) -> round > message.round() ? round : null);
      if (message.isLast()) {
        markEnded(message.executor());
      }
    }
  }

  /** Executors send their last profiles as they stop, which the driver does not wait for. */
  synchronized void awaitLastProfiles(Duration limit) throws InterruptedException {
    long deadline = System.nanoTime() + limit.toNanos();
    while (!(ended.containsAll(latest.keySet()) && ended.containsAll(owed.keySet()))
        && deadline - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
  }

  /** Returns the report of all executors, if any has been heard from. */
  synchronized Optional<Report> merge() throws IOException {
    return merge(latest.values(), owed.keySet());
  }

  /** As {@link #merge()}, while executors still run: what they owe is on its way. */
  Optional<Report> mergeSoFar() throws IOException {
    List<Message> messages;
    synchronized (this) {
      messages = List.copyOf(latest.values());
    }
    return merge(messages, List.of());
  }

  private static Optional<Report> merge(Collection<Message> messages, Collection<String> owing)
      throws IOException {
    Merge merge = new Merge();
    for (Message message : messages) {
      merge.add(Report.read(new ByteArrayInputStream(Objects.requireNonNull(message.json()))));
    }
    for (String executor : owing) {
      merge.note("Executor " + executor + " ended before it sent the figures of its last tasks.");
    }
    return messages.isEmpty() ? Optional.empty() : Optional.of(merge.result());
  }
}
