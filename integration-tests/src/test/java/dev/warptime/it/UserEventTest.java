package dev.warptime.it;

import static com.google.common.truth.Truth.assertThat;
import static dev.warptime.opencl.ProfiledCL.*;

import dev.warptime.NamedTimer;
import dev.warptime.Profiler;
import dev.warptime.opencl.OpenCL;
import dev.warptime.profile.Metric;
import org.jocl.cl_command_queue;
import org.jocl.cl_event;
import org.junit.jupiter.api.Test;

/** Warptime never waits behind a user event that only the program can complete. */
class UserEventTest extends ProfiledFixture {
  private static final NamedTimer SYNC = Profiler.timer("sync").withSync();

  private void assertNotSynchronisedUntil(cl_event gate) {
    timed(SYNC, () -> {});
    clSetUserEventStatus(gate, CL_COMPLETE);
    timed(SYNC, () -> launch(queue, null, null));

    assertThat(row("sync").calls()).isEqualTo(2);
    assertThat(row("sync").get(Metric.UNSYNCHRONISED_CALLS)).isEqualTo(1);
    assertThat(notes()).contains("was waiting for a user event");
  }

  @Test
  void syncMarksItsRowInstead() {
    cl_event gate = newGate();
    launch(queue, gate, null);

    assertNotSynchronisedUntil(gate);
  }

  @Test
  void aBarrierHoldsItsQueueBackToo() {
    cl_event gate = newGate();
    clEnqueueBarrierWithWaitList(queue, 1, new cl_event[] {gate}, null);

    assertNotSynchronisedUntil(gate);
  }

  @Test
  void soDoesACommandThatIsHeldBackOnAnotherQueue() {
    cl_event gate = newGate();
    cl_event held = new cl_event();
    cl_command_queue other = profiledQueue(0);
    launch(other, gate, held);
    launch(queue, held, null);
    clReleaseEvent(held);

    OpenCL.open(SYNC, queue).close();
    clSetUserEventStatus(gate, CL_COMPLETE);
    clFinish(other);

    assertThat(row("sync").get(Metric.UNSYNCHRONISED_CALLS)).isEqualTo(1);
  }
}
