package dev.warptime.it;

import static com.google.common.truth.Truth.assertThat;

import com.google.common.collect.Range;
import dev.warptime.Attachment;
import dev.warptime.DeviceCalls;
import dev.warptime.Profiler;
import dev.warptime.Scope;
import dev.warptime.profile.CommandKind;
import dev.warptime.profile.Profile;
import dev.warptime.profile.Row;
import dev.warptime.spi.Command;
import dev.warptime.spi.Device;
import dev.warptime.spi.Event;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.function.Executable;

/** What every back end must do. To test one, extend this and supply a device and work for it. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
public abstract class DeviceContract {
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
          assertThat(after.endNanos() - before.endNanos())
              .isIn(Range.openClosed(100_000L, hostNanos + hostNanos / 100));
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
    assertThat(profile.notes()).isEmpty();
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
    assertThat(profile.notes()).isEmpty();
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
}
