package dev.warptime;

import dev.warptime.profile.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The rules of accounting, written as plainly as possible, for one thread and one queue. */
final class AccountingModel {
  private static final class Call {
    final String name;
    final boolean hasSpan;
    long start;
    long spanStart;
    long calleeNanos;

    Call(String name, boolean hasSpan) {
      this.name = name;
      this.hasSpan = hasSpan;
    }
  }

  private final List<Call> stack = new ArrayList<>();
  private Map<String, Map<Metric, Long>> figures = new TreeMap<>();

  void enter(String name, long now, boolean hasSpan, long deviceNow) {
    Call call = new Call(name, hasSpan);
    call.start = now;
    call.spanStart = deviceNow;
    stack.add(call);
  }

  void exit(long now, long deviceNow, boolean failed) {
    int index = stack.size() - 1;
    Call call = stack.get(index);
    if (call.hasSpan) {
      int outer = index - 1;
      while (outer >= 0 && !stack.get(outer).hasSpan) {
        outer--;
      }
      chargeOpenCalls(outer + 1, Metric.DEVICE_SPAN, deviceNow - call.spanStart);
    }
    addTimes(figures, index, now, 0);
    add(figures, call.name, Metric.CALLS, 1);
    add(figures, call.name, Metric.FAILURES, failed ? 1 : 0);
    figures.get(call.name).merge(Metric.MAX, now - call.start, Math::max);
    stack.remove(index);
    if (index > 0) {
      stack.get(index - 1).calleeNanos += now - call.start;
    }
  }

  /** Adds to each timer whose outermost open call is at this depth or deeper. */
  void chargeOpenCalls(int depth, Metric metric, long amount) {
    for (int i = depth; i < stack.size(); i++) {
      if (isOutermost(i)) {
        add(figures, stack.get(i).name, metric, amount);
      }
    }
  }

  void reset(long now, long deviceNow) {
    figures = new TreeMap<>();
    for (Call call : stack) {
      call.start = now;
      call.spanStart = deviceNow;
      call.calleeNanos = 0;
    }
  }

  /** Returns each timer's figures, with those of open calls so far. */
  Map<String, Map<Metric, Long>> read(long now) {
    Map<String, Map<Metric, Long>> copy = new TreeMap<>();
    figures.forEach((name, row) -> copy.put(name, new TreeMap<>(row)));
    for (int i = 0; i < stack.size(); i++) {
      addTimes(copy, i, now, i + 1 < stack.size() ? now - stack.get(i + 1).start : 0);
      add(copy, stack.get(i).name, Metric.OPEN_CALLS, 1);
    }
    return copy;
  }

  private void addTimes(
      Map<String, Map<Metric, Long>> to, int index, long now, long openCalleeNanos) {
    Call call = stack.get(index);
    add(to, call.name, Metric.EXCLUSIVE, now - call.start - call.calleeNanos - openCalleeNanos);
    add(to, call.name, Metric.INCLUSIVE, isOutermost(index) ? now - call.start : 0);
  }

  private boolean isOutermost(int index) {
    return stack.stream().limit(index).noneMatch(call -> call.name.equals(stack.get(index).name));
  }

  private static void add(
      Map<String, Map<Metric, Long>> to, String name, Metric metric, long amount) {
    to.computeIfAbsent(name, unused -> new TreeMap<>()).merge(metric, amount, Long::sum);
  }
}
