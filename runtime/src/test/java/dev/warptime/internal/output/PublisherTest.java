package dev.warptime.internal.output;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class PublisherTest {
  /** What is published is a text, which may take a while to come, or fail to. */
  private static final class Texts implements Formats<Supplier<String>> {
    @Override
    public String table(Supplier<String> text, double threshold) {
      return "table of " + text.get();
    }

    @Override
    public String endingOf(String fileName) {
      return ".json";
    }

    @Override
    public void write(Supplier<String> text, String ending, OutputStream out) throws IOException {
      out.write(text.get().getBytes(UTF_8));
    }
  }

  @TempDir Path folder;
  private final PrintStream usualErr = System.err;
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();

  @BeforeEach
  void listen() {
    System.setErr(new PrintStream(err, true, UTF_8));
  }

  @AfterEach
  void restore() {
    System.setErr(usualErr);
  }

  private Publisher<Supplier<String>> publisher(String report, String... outputs) {
    List<String> paths = Stream.of(outputs).map(name -> folder.resolve(name).toString()).toList();
    return new Publisher<>(new Texts(), report, 1, paths);
  }

  private List<String> contents() throws IOException {
    List<String> contents = new ArrayList<>();
    for (String name : folder.toFile().list()) {
      contents.add(name + ": " + Files.readString(folder.resolve(name)));
    }
    return contents;
  }

  private List<String> printed() {
    return err.toString(UTF_8).lines().toList();
  }

  @Test
  void roundsReplaceTheirOwnFilesInSilence() throws IOException {
    var publisher = publisher(folder.resolve("run.txt").toString(), "run.json", "./run.json");

    publisher.refresh(() -> "one");
    Files.delete(folder.resolve("run.txt"));
    publisher.refresh(() -> "two");
    assertThat(contents()).containsExactly("run.txt: table of two", "run.json: two");

    publisher.publishTable(() -> "last");
    publisher.publishFiles(() -> "last");
    publisher.refresh(() -> "late");
    assertThat(contents()).containsExactly("run.txt: table of last", "run.json: last");
    assertThat(printed()).isEmpty();
  }

  @Test
  void besideAnothersFileItKeepsToOneOfItsOwnAndSaysSoOnce() throws IOException {
    var publisher = publisher("none", "run.json");
    publisher.refresh(() -> "one");
    Files.writeString(folder.resolve("run.json"), "another's");

    publisher.refresh(() -> "two");
    publisher.refresh(() -> "three");
    publisher.publishFiles(() -> "last");

    assertThat(contents())
        .containsExactly(
            "run.json: another's", "run." + ProcessHandle.current().pid() + ".json: last");
    assertThat(printed()).hasSize(1);
  }

  @Test
  void roundsThatFailComplainOnceAndGoOnWhenTheyCan() throws IOException {
    var publisher = publisher("none", "later/run.json");

    publisher.refresh(() -> "one");
    publisher.refresh(() -> "two");
    Files.createDirectory(folder.resolve("later"));
    publisher.refresh(() -> "three");

    assertThat(printed()).hasSize(1);
    assertThat(Files.readString(folder.resolve("later/run.json"))).isEqualTo("three");
  }

  @Test
  void aRoundUnderWayNeitherUndoesTheLastWriteNorLeavesADraft() throws Exception {
    var publisher = publisher("none", "run.json");
    CompletableFuture<String> begun = new CompletableFuture<>();
    CompletableFuture<String> slowText = new CompletableFuture<>();
    Thread round =
        new Thread(() -> publisher.refresh(() -> begun.complete("") ? slowText.join() : ""));
    Thread last = new Thread(() -> publisher.publishFiles(() -> "last"));

    round.start();
    begun.join();
    last.start();
    last.join(100);
    slowText.complete("stale");
    last.join();

    assertThat(contents()).containsExactly("run.json: last");
  }

  @Test
  void aTableThatCannotBeMadeIsOneLine() {
    publisher("stderr")
        .publishTable(
            () -> {
              throw new OutOfMemoryError("Java heap space");
            });

    assertThat(printed())
        .containsExactly(
            "Warptime: cannot make the table: the JVM is out of memory (Java heap space).");
  }

  @Test
  void anOddNameIsWrittenButNotInSilence() throws IOException {
    publisher("none", "run-$RANK.json").publishFiles(() -> "last");

    assertThat(contents()).containsExactly("run-$RANK.json: last");
    assertThat(err.toString(UTF_8)).contains("only %p and %r are filled in");
  }

  /** Puts a folder, too old to pass for another's file, where the rename will go. */
  private Supplier<String> obstructed(String text) {
    return () -> {
      File obstacle = folder.resolve("run.json").toFile();
      assertThat(obstacle.mkdir() && obstacle.setLastModified(0)).isTrue();
      return text;
    };
  }

  @Test
  void roundsThatCannotRenameKeepOneFileUntilOneCan() throws IOException {
    var publisher = publisher("none", "run.json");
    String kept = "kept-" + ProcessHandle.current().pid() + "-run.json";

    for (String text : List.of("one", "two")) {
      publisher.refresh(obstructed(text));
      Files.delete(folder.resolve("run.json"));
      assertThat(contents()).containsExactly(kept + ": " + text);
    }
    publisher.publishFiles(() -> "last");

    assertThat(contents()).containsExactly("run.json: last");
    assertThat(printed()).hasSize(1);
  }

  @Test
  void aLastFileThatCannotBeRenamedIsKeptAndNamed() throws IOException {
    Path kept = publisher("none", "run.json").publishFiles(obstructed("last")).get(0);

    assertThat(Files.readString(kept)).isEqualTo("last");
    assertThat(printed()).hasSize(1);
    assertThat(printed().get(0)).endsWith("The new file is kept as " + kept + ".");
  }
}
