package dev.warptime.internal.output;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AtomicFileTest {
  @TempDir Path folder;

  private static AtomicFile.Content text(String text) {
    return out -> out.write(text.getBytes(UTF_8));
  }

  private List<String> names() {
    return List.of(folder.toFile().list());
  }

  @Test
  void aWriteThatFailsHalfwayLeavesTheEarlierFileAndNoDraft() throws IOException {
    Path file = Files.writeString(folder.resolve("run.json"), "earlier");

    assertThrows(
        IOException.class,
        () ->
            new AtomicFile(file)
                .write(
                    out -> {
                      out.write(new byte[1 << 20]);
                      assertThat(Files.readString(file)).isEqualTo("earlier");
                      throw new IOException("No space left on device");
                    }));

    assertThat(Files.readString(file)).isEqualTo("earlier");
    assertThat(names()).containsExactly("run.json");
  }

  @Test
  void aLinkStaysALinkAndAPrivateFileStaysPrivate() throws IOException {
    Path real = Files.writeString(folder.resolve("real"), "earlier");
    Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-------"));
    Path link = Files.createSymbolicLink(folder.resolve("link"), real);

    new AtomicFile(link).write(text("later"));

    assertThat(Files.isSymbolicLink(link)).isTrue();
    assertThat(Files.readString(real)).isEqualTo("later");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
        .isEqualTo("rw-------");
  }

  @Test
  void aCheckLeavesNothingAndNamesTheCause() throws IOException {
    new AtomicFile(folder.resolve("fine")).check();
    IOException failure =
        assertThrows(IOException.class, new AtomicFile(folder.resolve("no/such"))::check);

    assertThat(AtomicFile.reason(failure)).isEqualTo("no such file or folder");
    assertThat(names()).isEmpty();
  }

  @Test
  void writersThatShareANameAllKeepTheirFiles() throws Exception {
    Path file = Files.writeString(folder.resolve("run.trace.json"), "an earlier run");
    Files.setLastModifiedTime(file, FileTime.fromMillis(1_000_000));
    CyclicBarrier together = new CyclicBarrier(8);
    List<Callable<Path>> writers = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      SharedFile shared = new SharedFile(file.toString(), ".trace.json");
      AtomicFile.Content content = text("writer " + i);
      writers.add(
          () -> {
            together.await();
            return shared.writeLast(content);
          });
    }

    ExecutorService pool = Executors.newCachedThreadPool();
    List<Future<Path>> written = pool.invokeAll(writers);
    pool.shutdown();

    for (int i = 0; i < 8; i++) {
      assertThat(Files.readString(written.get(i).get())).isEqualTo("writer " + i);
      assertThat(written.get(i).get().getFileName().toString())
          .matches("run(\\.\\d+)?\\.trace\\.json");
    }
    assertThat(names()).hasSize(8);
  }

  @Test
  void mpisRankBeatsSlurms() {
    assertThat(Rank.in(Map.of("SLURM_PROCID", "0", "OMPI_COMM_WORLD_RANK", "12"))).isEqualTo(12);
    assertThat(Rank.in(Map.of("SLURM_PROCID", "3", "PMI_RANK", "many"))).isEqualTo(3);
    assertThat(Rank.in(Map.of())).isNull();
  }

  @Test
  void palsAndFluxGiveRanksInsideASlurmJobToo() {
    assertThat(Rank.in(Map.of("SLURM_PROCID", "0", "PALS_RANKID", "5"))).isEqualTo(5);
    assertThat(Rank.in(Map.of("SLURM_PROCID", "0", "FLUX_TASK_RANK", "6"))).isEqualTo(6);
    assertThat(Rank.in(Map.of("FLUX_TASK_RANK", "0", "PMI_RANK", "7"))).isEqualTo(7);
  }

  /** A folder in the file's place fails the rename on any system, as a reader does on Windows. */
  @Test
  void aRenameThatFailsForAMomentIsTriedAgain() throws IOException {
    Path file = folder.resolve("run.json");
    Executor soon = CompletableFuture.delayedExecutor(30, TimeUnit.MILLISECONDS);

    new AtomicFile(file)
        .write(
            text("new"),
            (draft, target) -> {
              Files.createDirectory(target);
              soon.execute(() -> target.toFile().delete());
              return Replacement.move(draft, target);
            });

    assertThat(Files.readString(file)).isEqualTo("new");
    assertThat(names()).containsExactly("run.json");
  }
}
