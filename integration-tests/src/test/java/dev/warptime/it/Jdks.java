package dev.warptime.it;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the JDKs on this machine. */
final class Jdks {
  private Jdks() {}

  /** Returns this JDK, and any others of release 17 or later that are installed beside it. */
  static List<Path> all() throws IOException {
    Path own = Path.of(System.getProperty("java.home")).toRealPath();
    Set<Path> jdks = new TreeSet<>(List.of(own));
    try (DirectoryStream<Path> siblings = Files.newDirectoryStream(own.getParent())) {
      for (Path sibling : siblings) {
        if (Files.isExecutable(sibling.resolve("bin/javac")) && releaseOf(sibling) >= 17) {
          jdks.add(sibling.toRealPath());
        }
      }
    }
    return List.copyOf(jdks);
  }

  static int releaseOf(Path jdk) throws IOException {
    Path file = jdk.resolve("release");
    Matcher version =
        Pattern.compile("JAVA_VERSION=\"(\\d+)")
            .matcher(Files.isReadable(file) ? Files.readString(file) : "");
    return version.find() ? Integer.parseInt(version.group(1)) : 0;
  }
}
