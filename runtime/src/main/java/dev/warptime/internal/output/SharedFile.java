package dev.warptime.internal.output;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/**
 * A file that a setting names, and that other processes may have been told to write as well. A file
 * from an earlier run is replaced. One that was written while this process ran is not.
 *
 * <pre>{@code
 * SharedFile file = new SharedFile("run.%r.json", ".json");   // at start-up
 * Path written = file.write(content);                         // at the end
 * }</pre>
 */
public final class SharedFile {
  private final Path path;
  private final String ending;
  private final Path claim;
  private final long madeMillis = System.currentTimeMillis();
  private final long modifiedAtStart;

  /**
   * Notes the file's present state.
   *
   * @param pattern its path, where {@code %p} is the process id and {@code %r} the rank, or the
   *     process id if there is no rank
   * @param ending the part of its name that must stay last
   */
  public SharedFile(String pattern, String ending) {
    String pid = String.valueOf(ProcessHandle.current().pid());
    String rank = Objects.toString(Rank.in(System.getenv()), pid);
    this.path = Path.of(pattern.replace("%p", pid).replace("%r", rank));
    this.ending = ending;
    this.claim = path.resolveSibling(".warptime-" + Objects.hash(path.getFileName()) + ".lock");
    this.modifiedAtStart = modifiedMillis();
  }

  /** Returns the path that was asked for. */
  public Path path() {
    return path;
  }

  String ending() {
    return ending;
  }

  /** Throws if the file could not be written now. */
  public void check() throws IOException {
    new AtomicFile(path).check();
    // A claim lasts only as long as a rename, so this one was left by a process that was killed.
    Files.deleteIfExists(claim);
  }

  /** Writes the file, or a new one beside it if it is another's. Returns the path it went to. */
  public Path write(AtomicFile.Content content) throws IOException {
    return new AtomicFile(path).write(content, this::commit);
  }

  private Path commit(Path draft, Path target) throws IOException {
    if (!isAnothers() && tryCreate(claim)) {
      try {
        if (!isAnothers()) {
          AtomicFile.replace(draft, target);
          return path;
        }
      } finally {
        Files.deleteIfExists(claim);
      }
    }
    String name = String.valueOf(target.getFileName());
    String stem = name.substring(0, Math.max(0, name.length() - ending.length()));
    // Processes on different hosts can have one id.
    for (long id = ProcessHandle.current().pid(); ; id++) {
      Path beside = target.resolveSibling(stem + "." + id + ending);
      if (tryCreate(beside)) {
        return AtomicFile.replace(draft, beside);
      }
    }
  }

  private boolean isAnothers() {
    long modified = modifiedMillis();
    // A quick sibling can end before this process first uses Warptime.
    return modified != 0
        && (modified != modifiedAtStart || (modified <= madeMillis && modified > jvmStartMillis()));
  }

  private long modifiedMillis() {
    return path.toFile().lastModified();
  }

  private long jvmStartMillis() {
    return ModuleLayer.boot().findModule("java.management").isPresent()
        ? ManagementFactory.getRuntimeMXBean().getStartTime()
        : madeMillis;
  }

  private static boolean tryCreate(Path file) throws IOException {
    try {
      Files.createFile(file);
      return true;
    } catch (FileAlreadyExistsException e) {
      return false;
    }
  }
}
