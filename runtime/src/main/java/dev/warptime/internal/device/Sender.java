package dev.warptime.internal.device;

import java.util.ArrayList;
import java.util.List;

/** One thread as the source of commands. Only that thread uses it, except to compare it. */
public final class Sender {
  /** The queues of its open calls. */
  final List<QueueUse> uses = new ArrayList<>(0);

  void sentTo(HeldQueue queue) {
    queue.usedBy(this);
    for (int i = 0; i < uses.size(); i++) {
      uses.get(i).sentTo(queue);
    }
  }
}
