package dev.warptime.it;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.warptime.Attachment;
import dev.warptime.Profiler;
import dev.warptime.Scope;
import dev.warptime.examples.CudaStream;
import dev.warptime.profile.Metric;
import dev.warptime.profile.Profile;
import dev.warptime.spi.Device;
import dev.warptime.spi.Event;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The example back end, on a stand-in driver. No thread starts out in the stream's context. */
class CudaStreamContractTest extends DeviceContract {
  private static final long CONTEXT = 1;
  private static final long OTHER_CONTEXT = 2;

  private final StandInCuda cuda = new StandInCuda();
  private final long stream = cuda.createStream(CONTEXT);
  private final Device device = new CudaStream(cuda, stream);

  @AfterEach
  void noRuleWasBrokenAndThreadsAreAsTheyWere() {
    cuda.close();
    assertThat(cuda.brokenRules).isEmpty();
    assertThat(cuda.pushedContexts()).isEmpty();
    assertThat(cuda.hasOnlyDefaultModes()).isTrue();
  }

  @Override
  protected Device device() {
    return device;
  }

  @Override
  protected BooleanSupplier enqueueWork() {
    return enqueueWorkOn(stream);
  }

  private BooleanSupplier enqueueWorkOn(long handle) {
    return cuda.worker(handle)
            .submit(
                () -> {
                  Thread.sleep(10);
                  return null;
                })
        ::isDone;
  }

  @Override
  protected Runnable hold() {
    CompletableFuture<Boolean> gate = new CompletableFuture<>();
    cuda.worker(stream).execute(gate::join);
    return () -> gate.complete(true);
  }

  @Override
  protected int resourcesHeld() {
    return cuda.liveEvents();
  }

  private static void time(String name, Runnable body) {
    Scope scope = Profiler.timer(name).withSync().withDeviceTime().open();
    body.run();
    scope.close();
  }

  private static Profile profileOf(Device attached, Runnable program) {
    Profiler.reset();
    Attachment attachment = Profiler.attach("cuda", attached);
    try {
      program.run();
    } finally {
      attachment.close();
    }
    return Profiler.snapshot();
  }

  @Test
  void aThreadThatIsInAnotherContextGetsItsSpanAndStaysThere() {
    cuda.pushContext(OTHER_CONTEXT);
    Profile profile = profileOf(device, () -> time("step", this::enqueueWork));

    assertThat(profile.row("step").deviceSpanNanos()).isGreaterThan(100_000);
    assertThat(cuda.pushedContexts()).containsExactly(OTHER_CONTEXT);
    cuda.popContext();
  }

  @Test
  void callsThatTouchACaptureLeaveItAloneAndOthersAreTimed() {
    Profile profile =
        profileOf(
            device,
            () -> {
              time("begins", () -> cuda.beginCapture(stream));
              time("inside", () -> {});
              time("ends", cuda::endCapture);
              time("launch", this::enqueueWork);
            });

    assertThat(profile.row("begins").has(Metric.DEVICE_SPAN)).isFalse();
    assertThat(profile.row("inside").has(Metric.DEVICE_SPAN)).isFalse();
    assertThat(profile.row("ends").has(Metric.DEVICE_SPAN)).isFalse();
    assertThat(profile.row("launch").deviceSpanNanos()).isGreaterThan(100_000);
    assertThat(String.join("\n", profile.notes())).contains("a graph is being captured");
    assertThat(resourcesHeld()).isEqualTo(0);
  }

  @Test
  void aStreamIsTimedWhileAnotherIsCaptured() {
    cuda.beginCapture(cuda.createStream(CONTEXT));
    Profile profile = profileOf(device, () -> time("step", this::enqueueWork));

    assertThat(profile.notes()).isEmpty();
    assertThat(profile.row("step").deviceSpanNanos()).isGreaterThan(100_000);
  }

  @Test
  void theLegacyStreamIsLeftAloneWhileAnotherOfItsContextIsCaptured() {
    cuda.pushContext(CONTEXT);
    Device legacy = new CudaStream(cuda, StandInCuda.LEGACY);
    cuda.popContext();
    cuda.beginCapture(stream);

    assertThrows(UnsupportedOperationException.class, legacy::fence);
    assertThrows(UnsupportedOperationException.class, legacy::await);
  }

  @Test
  void aPerThreadStreamIsItsMakersThoughAnyThreadCollectsFromIt() {
    cuda.pushContext(CONTEXT);
    Device own = new CudaStream(cuda, CudaStream.PER_THREAD);
    BooleanSupplier work = enqueueWorkOn(CudaStream.PER_THREAD);
    cuda.popContext();
    Event fence = own.fence();

    CompletableFuture.runAsync(
            () -> {
              fence.await();
              fence.release();
              assertThrows(UnsupportedOperationException.class, own::await);
              assertThat(assertThrows(UnsupportedOperationException.class, own::fence))
                  .hasMessageThat()
                  .contains("per-thread stream");
            })
        .join();
    assertThat(work.getAsBoolean()).isTrue();
  }
}
