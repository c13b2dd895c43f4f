package dev.warptime.internal.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.warptime.internal.settings.FileNames;
import dev.warptime.internal.text.StandardStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Prints a table and writes files. Whatever goes wrong is printed, and never thrown. Any thread may
 * refresh the files, and one publishes them in the end.
 */
public final class Publisher<T> {
  private static final int MAX_WARNINGS = 100;

  private final Formats<T> formats;
  private final String report;
  private final double threshold;
  private final @Nullable SharedFile tableFile;
  private final List<SharedFile> files = new ArrayList<>();
  private final Set<String> warnings = ConcurrentHashMap.newKeySet();
  private boolean lacksAFile;

  /**
   * Checks the files now, so that a bad path does not come to light only after a long run.
   *
   * @param report where the table goes, as in the setting of that name
   */
  public Publisher(Formats<T> formats, String report, double threshold, List<String> outputs) {
    this.formats = formats;
    this.report = report;
    this.threshold = threshold;
    tableFile =
        List.of("stderr", "stdout", "none").contains(report)
            ? null
            : checked(report, /* isTable= */ true);
    // A file that is named twice would take its own first write for another process's.
    Set<Path> places = new HashSet<>();
    if (tableFile != null) {
      places.add(tableFile.place());
    }
    for (String pattern : outputs) {
      SharedFile file = checked(pattern, /* isTable= */ false);
      if (file == null) {
        lacksAFile = true;
      } else if (places.add(file.place())) {
        files.add(file);
      }
    }
  }

  /** A file that cannot be written yet is tried again later: its folder may exist by then. */
  private @Nullable SharedFile checked(String pattern, boolean isTable) {
    SharedFile file = null;
    try {
      file = new SharedFile(pattern, isTable ? "" : formats.endingOf(pattern));
      String oddity = FileNames.oddityOf(pattern);
      if (oddity != null) {
        warnOnce("the file name " + pattern + " is taken as it stands: " + oddity);
      }
      file.check();
    } catch (IOException | RuntimeException e) {
      warnOnce(complaint(file == null ? pattern : file.path(), e));
    }
    return file;
  }

  boolean hasFiles() {
    return tableFile != null || !files.isEmpty();
  }

  /** Rewrites the files that have not been published yet. Prints no table, and nothing twice. */
  void refresh(T subject) {
    if (tableFile != null) {
      write(tableFile, table(subject), /* isLast= */ false);
    }
    for (SharedFile file : files) {
      write(file, content(subject, file), /* isLast= */ false);
    }
  }

  /** Prints the table, or writes it to its file for the last time. */
  public void publishTable(T subject) {
    if (report.equals("stdout")) {
      print(subject, StandardStream.OUT);
    } else if (!report.equals("none")
        && (tableFile == null || write(tableFile, table(subject), /* isLast= */ true) == null)) {
      print(subject, StandardStream.ERR);
    }
  }

  /**
   * Writes the files for the last time, and returns where they went. If one fails and there is no
   * table, the table is printed, so that the figures are not lost.
   */
  public List<Path> publishFiles(T subject) {
    List<Path> written = new ArrayList<>();
    for (SharedFile file : files) {
      Path path = write(file, content(subject, file), /* isLast= */ true);
      if (path != null) {
        written.add(path);
      }
    }
    if ((lacksAFile || written.size() < files.size()) && report.equals("none")) {
      print(subject, StandardStream.ERR);
    }
    return written;
  }

  private AtomicFile.Content table(T subject) {
    return out -> out.write(formats.table(subject, threshold).getBytes(UTF_8));
  }

  private AtomicFile.Content content(T subject, SharedFile file) {
    return out -> formats.write(subject, file.ending(), out);
  }

  private @Nullable Path write(SharedFile file, AtomicFile.Content content, boolean isLast) {
    Consumer<String> warn = isLast ? StandardStream::warn : this::warnOnce;
    try {
      Path written = isLast ? file.writeLast(content) : file.refresh(content);
      if (written != null && !written.equals(file.path())) {
        warnOnce(
            String.format(
                "another process wrote %s while this one ran, so this one wrote %s. Put %%p or %%r"
                    + " in the name to give each its own",
                file.path(), written));
      }
      return written;
    } catch (Replacement.KeptElsewhereException e) {
      warn.accept(complaint(file.path(), e));
      return e.kept();
    } catch (IOException | RuntimeException | Error e) {
      warn.accept(complaint(file.path(), e));
      return null;
    }
  }

  private void print(T subject, StandardStream stream) {
    try {
      stream.print(System.lineSeparator() + formats.table(subject, threshold));
    } catch (RuntimeException | Error e) {
      StandardStream.warn("cannot make the table: " + AtomicFile.reason(e));
    }
  }

  void warnOnce(String clause) {
    if (warnings.size() < MAX_WARNINGS && warnings.add(clause)) {
      StandardStream.warn(clause);
    }
  }

  private static String complaint(Object file, Throwable failure) {
    return "cannot write " + file + ": " + AtomicFile.reason(failure);
  }
}
