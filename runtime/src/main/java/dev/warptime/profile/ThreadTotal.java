package dev.warptime.profile;

/**
 * What the threads of one name recorded.
 *
 * @param name the threads' name at their first timed call
 * @param threads how many threads had that name
 * @param calls their completed calls
 * @param nanos their host time inside timers
 */
public record ThreadTotal(String name, long threads, long calls, long nanos) {

  /** Returns the total of both groups of threads, under this one's name. */
  public ThreadTotal plus(ThreadTotal other) {
    return new ThreadTotal(name, threads + other.threads, calls + other.calls, nanos + other.nanos);
  }

  ThreadTotal minus(ThreadTotal earlier) {
    return new ThreadTotal(
        name, threads, calls - earlier.calls, Math.max(0, nanos - earlier.nanos));
  }
}
