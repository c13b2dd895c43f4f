package dev.warptime.internal.totals;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives different kernels of one name a row each, numbered in the order of their first launch.
 * Thread-safe.
 */
public final class KernelRows {
  /** A program that generates its kernels could otherwise have a row for each launch. */
  private static final int MAX_NAMESAKES = 256;

  private static final int MAX_NAMES = 4096;

  private final Map<String, List<Long>> programsByName = new HashMap<>();

  /** Returns the row of a kernel, given a hash of what its program was built from. */
  public synchronized String rowOf(String kernelName, long program) {
    String row = "kernel:" + kernelName;
    List<Long> programs =
        programsByName.size() < MAX_NAMES
            ? programsByName.computeIfAbsent(kernelName, unused -> new ArrayList<>(1))
            : programsByName.getOrDefault(kernelName, new ArrayList<>());
    if (!programs.contains(program) && programs.size() < MAX_NAMESAKES) {
      programs.add(program);
    }
    int index = programs.indexOf(program);
    return index == 0 ? row : index > 0 ? row + " #" + (index + 1) : row + " (other programs)";
  }
}
