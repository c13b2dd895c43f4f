package dev.warptime.internal.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.warptime.internal.totals.Notes;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints a table and writes files. Whatever goes wrong is printed, and never thrown. */
public final class Publisher<T> {
  private final Formats<T> formats;
  private final String report;
  private final double threshold;
  private final @Nullable SharedFile tableFile;
  private final List<SharedFile> files = new ArrayList<>();
  private final int filesWanted;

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
    filesWanted = outputs.size();
    for (String pattern : outputs) {
      SharedFile file = checked(pattern, /* isTable= */ false);
      if (file != null) {
        files.add(file);
      }
    }
  }

  /** A file that cannot be written yet is tried again later: its folder may exist by then. */
  private @Nullable SharedFile checked(String pattern, boolean isTable) {
    SharedFile file = null;
    try {
      file = new SharedFile(pattern, isTable ? "" : formats.endingOf(pattern));
      file.check();
    } catch (IOException | RuntimeException e) {
      complain(pattern, e);
    }
    return file;
  }

  /** Prints the table, or writes it to its file. */
  public void publishTable(T subject) {
    if (report.equals("stdout")) {
      print(subject, System.out);
    } else if (!report.equals("none") && !writeTable(subject)) {
      print(subject, System.err);
    }
  }

  private boolean writeTable(T subject) {
    return tableFile != null
        && write(tableFile, out -> out.write(formats.table(subject, threshold).getBytes(UTF_8)))
            != null;
  }

  /**
   * Writes the files, and returns where they went. If one fails and there is no table, the table is
   * printed, so that the figures are not lost.
   */
  public List<Path> publishFiles(T subject) {
    List<Path> written = new ArrayList<>();
    for (SharedFile file : files) {
      Path path = write(file, out -> formats.write(subject, file.ending(), out));
      if (path != null) {
        written.add(path);
      }
    }
    if (written.size() < filesWanted && report.equals("none")) {
      print(subject, System.err);
    }
    return written;
  }

  private static @Nullable Path write(SharedFile file, AtomicFile.Content content) {
    try {
      Path written = file.write(content);
      if (!written.equals(file.path())) {
        Notes.warn(
            String.format(
                "another process wrote %s while this one ran, so this one wrote %s. Put %%p or %%r"
                    + " in the name to give each its own",
                file.path(), written));
      }
      return written;
    } catch (IOException | RuntimeException | LinkageError | OutOfMemoryError e) {
      complain(file.path(), e);
      return null;
    }
  }

  private void print(T subject, PrintStream stream) {
    stream.print(System.lineSeparator() + formats.table(subject, threshold));
    stream.flush();
  }

  private static void complain(Object file, Throwable failure) {
    Notes.warn("cannot write " + file + ": " + AtomicFile.reason(failure));
  }
}
