package dev.warptime.lwjgl;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/** The sizes of mapped parts of buffers, which unmapping does not give. Thread-safe. */
final class Mappings {
  /** The same address may be mapped several times at once. */
  private static final Map<Long, Deque<Long>> SIZES = new HashMap<>();

  private Mappings() {}

  static synchronized void add(long address, long bytes) {
    SIZES.computeIfAbsent(address, unused -> new ArrayDeque<>(1)).push(bytes);
  }

  /** Returns 0 if no buffer is mapped there. */
  static synchronized long bytesAt(long address) {
    Deque<Long> sizes = SIZES.get(address);
    return sizes == null ? 0 : sizes.element();
  }

  static synchronized void remove(long address) {
    Deque<Long> sizes = SIZES.get(address);
    if (sizes != null) {
      sizes.pop();
      if (sizes.isEmpty()) {
        SIZES.remove(address);
      }
    }
  }
}
