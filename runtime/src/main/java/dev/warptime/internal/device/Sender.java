package dev.warptime.internal.device;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thread as the source of commands. Only that thread uses it, except to compare it. */
public final class Sender {
  /** The queues of its open calls. */
  final List<QueueUse> uses = new ArrayList<>(0);

  /** Notes a command, and returns the innermost call that it is part of. */
  @Nullable QueueUse sentTo(HeldQueue queue) {
    queue.usedBy(this);
    QueueUse use = innermostUseOf(queue);
    if (use != null) {
      use.addCommand();
    }
    return use;
  }

  @Nullable QueueUse innermostUseOf(HeldQueue queue) {
    for (int i = uses.size() - 1; i >= 0; i--) {
      if (uses.get(i).queue == queue) {
        return uses.get(i);
      }
    }
    return null;
  }
}
