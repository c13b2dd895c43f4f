package dev.warptime.internal.output;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;

/**
 * Renames a finished draft over its target. On Windows that fails while a reader has the target
 * open, and the draft is then kept under another name, until a later one supersedes it.
 */
final class Replacement {
  /** Says that a file is finished, but is not where it was asked for. */
  static final class KeptElsewhereException extends IOException {
    private static final long serialVersionUID = 1;

    private final String kept;

    KeptElsewhereException(Path kept, IOException cause) {
      super(
          "replacing it failed ("
              + AtomicFile.reason(cause)
              + "), perhaps because another program has it open. The new file is kept as "
              + kept,
          cause);
      this.kept = kept.toString();
    }

    Path kept() {
      return Path.of(kept);
    }
  }

  private static final int TRIES = 16;
  private static final long PAUSE_NANOS = 20_000_000;

  /** Each file that this process has kept, and the absolute path that it was meant for. */
  private static final Map<Path, Path> KEPT = new ConcurrentHashMap<>();

  private Replacement() {}

  /** Returns the target, or throws {@link KeptElsewhereException}. */
  static Path move(Path draft, Path target) throws IOException {
    Path place = target.toAbsolutePath().normalize();
    for (int tries = 1; ; tries++) {
      try {
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        deleteKept(place);
        return target;
      } catch (NoSuchFileException nothingToKeep) {
        throw nothingToKeep;
      } catch (IOException e) {
        if (tries == TRIES) {
          deleteKept(place);
          Path kept = setAside(draft, target);
          KEPT.put(kept, place);
          throw new KeptElsewhereException(kept, e);
        }
        LockSupport.parkNanos(PAUSE_NANOS);
      }
    }
  }

  /** A prefix leaves the ending as it is, and keeps the file out of {@code run.*.json}. */
  private static Path setAside(Path draft, Path target) {
    for (long id = ProcessHandle.current().pid(); ; id++) {
      try {
        return Files.move(draft, target.resolveSibling("kept-" + id + "-" + target.getFileName()));
      } catch (FileAlreadyExistsException e) {
        // It is another process's, or an earlier one that a reader has open.
      } catch (IOException draftIsHeldToo) {
        return draft;
      }
    }
  }

  /** One that a reader has open stays on the list for the next time. */
  private static void deleteKept(Path place) {
    for (Map.Entry<Path, Path> entry : Map.copyOf(KEPT).entrySet()) {
      Path kept = entry.getKey();
      if (entry.getValue().equals(place) && (kept.toFile().delete() || Files.notExists(kept))) {
        KEPT.remove(kept);
      }
    }
  }
}
