package dev.warptime.it;

import static com.google.common.truth.Truth.assertThat;

import com.google.common.collect.Range;
import dev.warptime.Attachment;
import dev.warptime.DeviceCalls;
import dev.warptime.Profiler;
import dev.warptime.Scope;
import dev.warptime.profile.CommandKind;
import dev.warptime.profile.Costs;
import dev.warptime.profile.Profile;
import dev.warptime.profile.Row;
import dev.warptime.spi.Command;
import dev.warptime.spi.Device;
import dev.warptime.spi.Event;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every back end must do. To test one, extend this and supply a device and work for it. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
public abstract class DeviceContract {
  private static final int ROUNDS = 3;

  protected static final Command COMMAND = new Command(CommandKind.KERNEL, "kernel:spin", 0);

  /** Returns the same idle, in-order device throughout a test. */
  protected abstract Device device();

  /**
   * Enqueues work that lasts milliseconds, without waiting. Its result tells whether it has ended.
   */
  protected abstract BooleanSupplier enqueueWork();

  /**
   * Enqueues such work, and reports it as {@link #COMMAND}. Override this where the back end has a
   * way of its own: by default, the command's event is made of two fences.
   */
  protected void enqueueCommand() {
    long start = DeviceCalls.now();
    Event before = device().fence();
    enqueueWork();
    DeviceCalls.enqueued(device(), COMMAND, new Between(before, device().fence()), start, false);
  }

  private record Between(Event first, Event last) implements Event {
    @Override
    public boolean hasEnded() {
      return last.hasEnded();
    }

    @Override
    public void await() {
      last.await();
    }

    @Override
    public long startNanos() {
      return first.endNanos();
    }

    @Override
    public long endNanos() {
      return last.endNanos();
    }

    @Override
    public void release() {
      first.release();
      last.release();
    }
  }

  /** Makes later work wait, until the result is run. */
  protected abstract Runnable hold();

  /** Submits the work that has been enqueued, if the back end has a way to. */
  protected void flush() {}

  /** Returns the number of driver's objects or references that the device keeps alive. */
  protected abstract int resourcesHeld();

  private void whileRetained(Executable test) throws Throwable {
    device().retain();
    try {
      test.execute();
    } finally {
      device().release();
    }
  }

  @Test
  final void awaitAndVerifyReturnOnlyOnceEarlierWorkHasEnded() throws Throwable {
    whileRetained(
        () -> {
          BooleanSupplier first = enqueueWork();
          device().await();
          assertThat(first.getAsBoolean()).isTrue();
          BooleanSupplier second = enqueueWork();
          device().verify();
          assertThat(second.getAsBoolean()).isTrue();
        });
  }

  @Test
  final void aFenceNeverWaitsAndEndsOnlyAfterEarlierWork() throws Throwable {
    whileRetained(
        () -> {
          Runnable letGo = hold();
          BooleanSupplier work = enqueueWork();
          Event fence = device().fence();
          boolean endedEarly = fence.hasEnded();
          letGo.run();
          fence.await();

          assertThat(endedEarly).isFalse();
          assertThat(fence.hasEnded()).isTrue();
          assertThat(work.getAsBoolean()).isTrue();
          fence.release();
        });
  }

  @Test
  final void fencesAreStampedInOrderAndNoFurtherApartThanTheHostSaw() throws Throwable {
    whileRetained(
        () -> {
          long hostStart = System.nanoTime();
          Event before = device().fence();
          enqueueWork();
          Event after = device().fence();
          after.await();
          long hostNanos = System.nanoTime() - hostStart;

          assertThat(before.endNanos()).isGreaterThan(0);
          long units = after.endNanos() - before.endNanos();
          assertThat(units).isAtMost(hostNanos + hostNanos / 100);
          assertThat(units * device().suspectedTickNanos()).isGreaterThan(100_000.0);
          before.release();
          after.release();
        });
  }

  @Test
  final void anyThreadMayUseIt() throws Throwable {
    whileRetained(
        () -> {
          Event fence = device().fence();
          CompletableFuture.runAsync(fence::await).get();
          assertThat(CompletableFuture.supplyAsync(fence::hasEnded).get()).isTrue();
          CompletableFuture.runAsync(fence::release).get();
        });
  }

  @Test
  final void timersGetASyncAndASpanFromItAndNothingIsLeftHeld() throws InterruptedException {
    int held = resourcesHeld();
    Profiler.reset();

    Attachment attachment = Profiler.attach("device", device());
    Scope scope = Profiler.timer("both").withSync().withDeviceTime().open();
    BooleanSupplier work = enqueueWork();
    scope.close();
    assertThat(work.getAsBoolean()).isTrue();
    attachment.close();

    Profile profile = Profiler.snapshot();
    assertNothingIsInDoubt(profile);
    assertThat(profile.row("both").deviceSpanNanos()).isGreaterThan(100_000);
    // A driver's own threads may let go a little later.
    for (int i = 0; i < 500 && resourcesHeld() > held; i++) {
      Thread.sleep(10);
    }
    assertThat(resourcesHeld()).isAtMost(held);
  }

  @Test
  final void aCommandIsTimedFromItsEventAndChargedToTheOpenTimer() {
    Profiler.reset();
    Scope scope = Profiler.timer("step").open();
    long start = DeviceCalls.now();
    for (int i = 0; i < 3; i++) {
      enqueueCommand();
    }
    scope.close();
    Profiler.flush();
    long hostNanos = DeviceCalls.now() - start;

    Profile profile = Profiler.snapshot();
    assertNothingIsInDoubt(profile);
    assertThat(profile.devices()).hasSize(1);
    Row work = profile.tree().at("step", COMMAND.name());
    assertThat(work.calls()).isEqualTo(3);
    assertThat(work.commandKind()).hasValue(CommandKind.KERNEL);
    assertThat(work.deviceBusyNanos())
        .isIn(Range.openClosed(100_000L, hostNanos + hostNanos / 100));
  }

  @Test
  final void aCommandIsNotRecordedWhileProfilingIsOff() throws Throwable {
    Profiler.reset();
    Profiler.setEnabled(false);
    try {
      enqueueCommand();
      whileRetained(device()::await);
    } finally {
      Profiler.setEnabled(true);
    }

    assertThat(Profiler.snapshot().commands()).isEmpty();
  }

  private static void assertNothingIsInDoubt(Profile profile) {
    assertThat(profile.notes().stream().filter(note -> !note.endsWith("has corrected them.")))
        .isEmpty();
  }

  /** Runs some steps three times on the attached device, which is idle before each. */
  private Profile profileOf(Executable steps) throws Throwable {
    Attachment attachment = Profiler.attach("device", device());
    try {
      Profiler.reset();
      for (int round = 0; round < ROUNDS; round++) {
        steps.execute();
        device().await();
      }
      Profiler.flush();
      return Profiler.snapshot();
    } finally {
      attachment.close();
    }
  }

  private void inSpan(String timer, int slot, boolean flushes, Runnable body) {
    Scope scope = Profiler.timer(timer).withDeviceTime().open();
    scope.chargeTo(slot);
    body.run();
    if (flushes) {
      flush();
    }
    scope.close();
  }

  private static void assertSpanCoversItsCommands(Row row) {
    assertThat(row.estimated()).isFalse();
    assertThat(row.deviceBusyNanos()).isGreaterThan(100_000);
    assertThat(row.deviceSpanNanos()).isAtLeast(row.deviceBusyNanos() / 100 * 99);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  final void nestedAndBackToBackSpansCoverTheirOwnWorkAndDoNotOverlap(boolean flushes)
      throws Throwable {
    Profile profile =
        profileOf(
            () ->
                inSpan(
                    "outer",
                    0,
                    flushes,
                    () -> {
                      inSpan("first", 0, flushes, this::enqueueCommand);
                      inSpan("second", 0, flushes, this::enqueueCommand);
                      enqueueCommand();
                    }));

    Row outer = profile.row("outer");
    List<Row> inner = List.of(profile.row("first"), profile.row("second"));
    inner.forEach(DeviceContract::assertSpanCoversItsCommands);
    assertSpanCoversItsCommands(outer);
    long ownWork = profile.tree().at("outer", COMMAND.name()).deviceBusyNanos();
    assertThat(inner.stream().mapToLong(Row::deviceSpanNanos).sum() + ownWork / 100 * 99)
        .isAtMost(outer.deviceSpanNanos());
    assertThat(outer.deviceSpanNanos()).isAtMost(profile.elapsedNanos());
    assertThat(profile.commands().stream().map(row -> row.name() + " " + row.calls()))
        .containsExactly(COMMAND.name() + " " + 3 * ROUNDS);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  final void anEmptySpanTakesNoneOfTheWorkAroundIt(boolean flushes) throws Throwable {
    AtomicInteger round = new AtomicInteger();
    Profile profile =
        profileOf(
            () -> {
              enqueueCommand();
              inSpan("empty", round.getAndIncrement(), flushes, () -> {});
              enqueueCommand();
            });

    // The best of the rounds, since a busy machine can hold up any fence.
    Costs spans = profile.costs("empty");
    Row work = profile.row(COMMAND.name());
    assertThat(spans.source()).isEqualTo(Costs.Source.DEVICE_SPAN);
    assertThat(Arrays.stream(spans.toArray()).min().orElseThrow()).isLessThan(work.minNanos() / 2);
    assertThat(work.estimated()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  final void aSpanHasNeitherEarlierWorkNorAPauseBeforeItsCall(boolean flushes) throws Throwable {
    Profile profile =
        profileOf(
            () -> {
              enqueueWork();
              Thread.sleep(30);
              Scope wall = Profiler.timer("until it has ended").open();
              inSpan("step", 0, flushes, this::enqueueCommand);
              device().await();
              wall.close();
            });

    assertSpanCoversItsCommands(profile.row("step"));
    assertThat(profile.row("step").deviceSpanNanos())
        .isAtMost(profile.row("until it has ended").inclusiveNanos() / 100 * 101);
  }
}
