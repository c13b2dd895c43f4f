package dev.warptime;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlightEventsTest extends RecordingFixture {
  @TempDir Path folder;

  @BeforeEach
  void waitUntilRecordingsAreWatchedFor() throws InterruptedException {
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (thread.getName().equals("warptime-jfr")) {
        thread.join();
      }
    }
  }

  private List<RecordedEvent> record(String type, Runnable program) throws IOException {
    Path file = folder.resolve("run.jfr");
    try (Recording recording = new Recording()) {
      recording.enable(type);
      recording.start();
      program.run();
      recording.stop();
      recording.dump(file);
    }
    return RecordingFile.readAllEvents(file);
  }

  @Test
  void callsAreEventsInsideEachOther() throws IOException {
    List<RecordedEvent> events =
        record(
            "dev.warptime.Call",
            calling(
                a,
                () ->
                    assertThrows(
                        IllegalStateException.class,
                        calling(b, throwing(new IllegalStateException()))::run)));

    assertThat(
            events.stream()
                .map(
                    e ->
                        e.getString("name")
                            + " "
                            + e.getInt("depth")
                            + " "
                            + e.getBoolean("failed")))
        .containsExactly("b 1 true", "a 0 false")
        .inOrder();
    assertThat(events.get(1).getStartTime()).isAtMost(events.get(0).getStartTime());
    assertThat(events.get(1).getDuration()).isAtLeast(events.get(0).getDuration());
  }

  @Test
  void aTimerThatWasHotBeforeTheRecordingIsInIt() throws IOException {
    IntStream.range(0, 5000).forEach(i -> call(a));

    assertThat(record("dev.warptime.Call", calling(a))).hasSize(1);
  }

  @Test
  void commandsAreEventsWithTheDevicesTimes() throws IOException {
    SimulatedDevice gpu = attachSimulated("gpu");

    List<RecordedEvent> events =
        record(
            "dev.warptime.Command",
            calling(a, gpu.command("write", 64, 100), gpu.command("kernel:k", 0, 30), gpu::await));

    assertThat(
            events.stream()
                .map(
                    e ->
                        List.of(
                            e.getString("name"),
                            e.getString("queue"),
                            e.getString("timer"),
                            e.getDuration("busy").toNanos(),
                            e.getDuration("delay").toNanos(),
                            e.getLong("bytes"))))
        .containsExactly(
            List.of("write", "gpu", "a", 100L, 0L, 64L),
            List.of("kernel:k", "gpu", "a", 30L, 100L, 0L));
  }

  @Test
  void callsKeepTheirFastPathUnlessARecordingAsksForThem() throws IOException {
    record("jdk.GarbageCollection", () -> assertThat(Engine.INSTANCE.listeners.areAny()).isFalse());
    record("dev.warptime.Call", () -> assertThat(Engine.INSTANCE.listeners.areAny()).isTrue());

    assertThat(Engine.INSTANCE.listeners.areAny()).isFalse();
  }
}
