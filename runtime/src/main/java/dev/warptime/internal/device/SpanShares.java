package dev.warptime.internal.device;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * Shares out one queue's time between threads whose spans overlap on it. A command that is seen
 * goes to the thread that sent it. Any other moment goes to the first span to end after it: a
 * call's work mostly comes just before its last fence. Not thread-safe.
 */
final class SpanShares {
  private static final int MAX_CLAIMS = 4096;

  private record Claim(long start, long end, Sender owner) {}

  /** Disjoint, and in order. */
  private final Deque<Claim> claims = new ArrayDeque<>(0);

  // The claims that there was no room for: the stretch that they lay in, and each thread's part.
  private long forgottenFrom;
  private long forgottenUntil;
  private final Map<Sender, Long> forgotten = new WeakHashMap<>(0);
  private long forgottenNanos;

  /**
   * Returns the part of a span that no other thread has claimed. Spans come in the order of their
   * ends.
   */
  long claim(long start, long end, Sender owner) {
    long others = forgottenOfOthers(start, owner);
    Deque<Claim> overlapping = new ArrayDeque<>();
    while (!claims.isEmpty() && claims.getLast().end > start) {
      overlapping.addFirst(claims.removeLast());
    }
    long from = forgottenNanos > 0 ? Math.max(start, forgottenUntil) : start;
    for (Claim claim : overlapping) {
      add(new Claim(from, Math.min(end, claim.start), owner));
      add(claim);
      others +=
          claim.owner == owner
              ? 0
              : Math.max(0, Math.min(end, claim.end) - Math.max(start, claim.start));
      from = Math.max(from, claim.end);
    }
    add(new Claim(from, end, owner));
    return Math.max(0, end - start - others);
  }

  private long forgottenOfOthers(long start, Sender owner) {
    if (forgottenNanos == 0 || start >= forgottenUntil) {
      return 0;
    }
    double covered =
        Math.min(1, (double) (forgottenUntil - start) / (forgottenUntil - forgottenFrom));
    return Math.round(covered * (forgottenNanos - forgotten.getOrDefault(owner, 0L)));
  }

  private void add(Claim claim) {
    if (claim.end <= claim.start) {
      return;
    }
    Claim last = claims.peekLast();
    boolean continues = last != null && last.owner == claim.owner && last.end == claim.start;
    claims.add(continues ? new Claim(claims.removeLast().start, claim.end, claim.owner) : claim);
    if (claims.size() > MAX_CLAIMS) {
      Claim oldest = claims.removeFirst();
      forgottenFrom = forgottenNanos == 0 ? oldest.start : forgottenFrom;
      forgottenUntil = oldest.end;
      forgottenNanos += oldest.end - oldest.start;
      forgotten.merge(oldest.owner, oldest.end - oldest.start, Long::sum);
    }
  }
}
