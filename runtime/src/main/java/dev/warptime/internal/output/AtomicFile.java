package dev.warptime.internal.output;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A file that is replaced whole or not at all: a kill or a full disk leaves the earlier one.
 *
 * <pre>{@code
 * new AtomicFile(Path.of("run.txt")).write(out -> out.write(table.getBytes(UTF_8)));
 * }</pre>
 */
public final class AtomicFile {
  /** What goes into a file. */
  @FunctionalInterface
  public interface Content {
    /** Writes it all, and leaves the stream open. */
    void writeTo(OutputStream out) throws IOException;
  }

  /** Puts a finished draft in its place, and returns that place. */
  interface Commit {
    Path move(Path draft, Path target) throws IOException;
  }

  private final Path path;

  /** Touches nothing yet. */
  public AtomicFile(Path path) {
    this.path = path;
  }

  /** Throws if the file could not be written now. */
  public void check() throws IOException {
    Descriptor descriptor = Descriptor.behind(path);
    if (descriptor != null) {
      descriptor.check();
    } else if (!isStream()) {
      Files.delete(Files.createFile(draftFor(target())));
    }
  }

  /** Creates or replaces the file. If only the rename fails, the message says where it is kept. */
  public void write(Content content) throws IOException {
    write(content, Replacement::move);
  }

  Path write(Content content, Commit commit) throws IOException {
    if (isStream()) {
      append(content);
      return path;
    }
    Path target = target();
    Path draft = draftFor(target);
    boolean isKept = false;
    try {
      try (FileChannel channel = FileChannel.open(draft, CREATE_NEW, WRITE)) {
        keepPermissions(target, draft);
        writeBuffered(content, Channels.newOutputStream(channel));
        channel.force(false);
      }
      return commit.move(draft, target);
    } catch (Replacement.KeptElsewhereException e) {
      isKept = true;
      throw e;
    } finally {
      if (!isKept) {
        Files.deleteIfExists(draft);
      }
    }
  }

  private void append(Content content) throws IOException {
    check();
    Descriptor descriptor = Descriptor.behind(path);
    OutputStream inherited = descriptor == null ? null : descriptor.stream();
    if (inherited != null) {
      writeBuffered(content, inherited);
      return;
    }
    try (OutputStream out = Files.newOutputStream(path, StandardOpenOption.APPEND)) {
      writeBuffered(content, out);
    }
  }

  private static void writeBuffered(Content content, OutputStream sink) throws IOException {
    OutputStream out = new BufferedOutputStream(sink, 1 << 16);
    content.writeTo(out);
    out.flush();
  }

  /** A pipe or a device must not be replaced, nor the file that /dev/stdout leads to. */
  boolean isStream() {
    return Descriptor.behind(path) != null
        || (Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path));
  }

  /** A link stays a link: what it leads to is replaced. */
  private Path target() throws IOException {
    if (Files.isDirectory(path)) {
      throw new IOException("it is a folder");
    }
    if (Files.exists(path) && !Files.isWritable(path)) {
      throw new AccessDeniedException(path.toString());
    }
    return Files.isSymbolicLink(path) && Files.exists(path) ? path.toRealPath() : path;
  }

  private static Path draftFor(Path target) {
    String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
    return target.resolveSibling(".warptime-" + unique + ".tmp");
  }

  private static void keepPermissions(Path target, Path draft) throws IOException {
    PosixFileAttributeView view = Files.getFileAttributeView(target, PosixFileAttributeView.class);
    if (view != null && Files.exists(target)) {
      Files.setPosixFilePermissions(draft, view.readAttributes().permissions());
    }
  }

  /** Returns why reading or writing a file failed, without its name, to go inside a sentence. */
  public static String reason(Throwable failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (failure instanceof OutOfMemoryError) {
      return "the JVM is out of memory (" + failure.getMessage() + ")";
    }
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    String reason =
        failure instanceof FileSystemException named ? named.getReason() : failure.getMessage();
    return failure instanceof IOException && reason != null ? reason : failure.toString();
  }
}
