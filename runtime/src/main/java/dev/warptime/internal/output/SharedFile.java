package dev.warptime.internal.output;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A file that a setting names, and that other processes may have been told to write as well. A file
 * from an earlier run is replaced. One that was written while this process ran is not, unless this
 * object wrote it. Thread-safe.
 *
 * <pre>{@code
 * SharedFile file = new SharedFile("run.%r.json", ".json");   // at start-up
 * file.refresh(content);                                      // now and then
 * Path written = file.writeLast(content);                     // at the end
 * }</pre>
 */
public final class SharedFile {
  /** What tells one write of a file from another. A rename changes none of it. */
  private record Version(@Nullable Object key, FileTime modified, long size) {
    static Version of(Path file) throws IOException {
      BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
      return new Version(attributes.fileKey(), attributes.lastModifiedTime(), attributes.size());
    }
  }

  private static final long REFRESH_LIMIT_SECONDS = 10;

  private final Object refreshing = new Object();
  private final Path path;
  private final String ending;
  private final Path claim;
  private final long madeMillis = System.currentTimeMillis();
  private final long modifiedAtStart;
  private @Nullable Version ownVersion;
  private @Nullable Path ownBeside;
  private volatile boolean isClosed;
  private volatile @Nullable CompletableFuture<Boolean> refreshEnded;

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

  /** Returns the path in a form that is the same however it was spelt. */
  Path place() {
    return path.toAbsolutePath().normalize();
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

  /** Writes the file, or one beside it if it is another's. Returns the path that it went to. */
  public Path writeLast(AtomicFile.Content content) throws IOException {
    isClosed = true;
    // The JVM may halt next, and a refresh that was cut off would leave its draft behind.
    CompletableFuture<Boolean> underWay = refreshEnded;
    if (underWay != null) {
      underWay.completeOnTimeout(false, REFRESH_LIMIT_SECONDS, TimeUnit.SECONDS).join();
    }
    return new AtomicFile(path).write(content, this::commit);
  }

  /**
   * As {@link #writeLast}, but does nothing and returns null once that has been called, and for a
   * pipe or a device, which would get one copy after another.
   */
  @Nullable Path refresh(AtomicFile.Content content) throws IOException {
    synchronized (refreshing) {
      CompletableFuture<Boolean> ended = new CompletableFuture<>();
      refreshEnded = ended;
      try {
        AtomicFile file = new AtomicFile(path);
        return isClosed || file.isStream() ? null : file.write(content, this::commitUnlessClosed);
      } finally {
        ended.complete(true);
      }
    }
  }

  private synchronized Path commitUnlessClosed(Path draft, Path target) throws IOException {
    return isClosed ? path : commit(draft, target);
  }

  private synchronized Path commit(Path draft, Path target) throws IOException {
    if (ownBeside != null) {
      return Replacement.move(draft, ownBeside);
    }
    if (!isAnothers() && tryCreate(claim)) {
      try {
        if (!isAnothers()) {
          Version version = Version.of(draft);
          Replacement.move(draft, target);
          ownVersion = version;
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
        ownBeside = beside;
        return Replacement.move(draft, beside);
      }
    }
  }

  private boolean isAnothers() throws IOException {
    if (ownVersion != null) {
      try {
        return !Version.of(path).equals(ownVersion);
      } catch (NoSuchFileException movedAway) {
        return false;
      }
    }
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
