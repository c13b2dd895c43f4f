package dev.warptime.it;

import static com.google.common.truth.Truth.assertThat;
import static org.jocl.CL.CL_QUEUE_PROFILING_ENABLE;

import dev.warptime.Profiler;
import dev.warptime.profile.Metric;
import dev.warptime.profile.Row;
import org.jocl.CL;
import org.jocl.cl_command_queue;
import org.jocl.cl_event;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Kernels last 400 ms here, so that 10% is far more than a busy machine's scheduling delays. */
class DeviceTimeTest extends DeviceFixture {
  private cl_command_queue queue;
  private Spinner spinner;
  private int turns;

  @BeforeEach
  void makeSpinner() {
    queue = attachedQueue(CL_QUEUE_PROFILING_ENABLE);
    spinner = new TimedSpinner(gpu, queue);
    turns = spinner.turnsFor(400);
  }

  private static void assertAgrees(long measured, long kernelNanos) {
    assertThat(measured).isWithin(kernelNanos / 10).of(kernelNanos);
  }

  @Test
  void aPlainTimerMissesTheKernel() {
    cl_event event = new cl_event();
    spinner.plain(turns, event);

    assertThat(row("plain").inclusiveNanos()).isLessThan(ownTime(event) / 4);
  }

  @Test
  void syncAgreesWithTheKernelsOwnTimeAndLeavesOutEarlierWork() {
    cl_event event = new cl_event();
    spinner.launch(turns, null, null);
    spinner.synced(turns, event);

    long kernelNanos = ownTime(event);
    assertAgrees(row("synced").inclusiveNanos(), kernelNanos);
    assertAgrees(row("synced").blockedNanos(), kernelNanos);
    assertThat(notes()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aSpanAgreesWithTheKernelsOwnTimeAndLeavesOutEarlierWork(boolean joclExceptions) {
    CL.setExceptionsEnabled(joclExceptions);
    cl_event event = new cl_event();
    spinner.launch(turns, null, null);
    long start = System.nanoTime();
    spinner.spanned(turns, event);
    long returnedAfter = System.nanoTime() - start;
    spinner.launch(turns, null, null);

    long kernelNanos = ownTime(event);
    assertThat(returnedAfter).isLessThan(kernelNanos / 4);
    assertAgrees(row("spanned").deviceSpanNanos(), kernelNanos);
    assertThat(notes()).isEmpty();
  }

  @Test
  void aQueueParameterIsUsedWithoutBeingAttachedAndThenLetGo() throws InterruptedException {
    cl_command_queue own = newQueue(CL_QUEUE_PROFILING_ENABLE);
    cl_event event = new cl_event();
    new TimedSpinner(gpu, own).passed(own, turns, event);

    long kernelNanos = ownTime(event);
    assertAgrees(row("passed").inclusiveNanos(), kernelNanos);
    assertAgrees(row("passed").deviceSpanNanos(), kernelNanos);
    assertSettlesAt(1, () -> references(own));
  }

  @Test
  void aNullQueueParameterLeavesTheChoiceToTheAttachments() {
    cl_event event = new cl_event();
    spinner.passed(null, turns, event);

    assertAgrees(row("passed").inclusiveNanos(), ownTime(event));
  }

  @Test
  void neitherCallsNorSnapshotsWaitForAStalledDevice() {
    cl_event gate = newGate();
    for (int i = 0; i < 200; i++) {
      spinner.gated(gate);
    }
    Row early = Profiler.snapshot().row("gated");
    CL.clSetUserEventStatus(gate, CL.CL_COMPLETE);

    assertThat(early.has(Metric.DEVICE_SPAN)).isFalse();
    assertThat(row("gated").deviceSpanNanos()).isGreaterThan(0);
    assertThat(row("gated").estimated()).isFalse();
  }
}
