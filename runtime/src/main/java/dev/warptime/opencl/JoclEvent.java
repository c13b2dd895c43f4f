package dev.warptime.opencl;

import dev.warptime.binding.OpenCLEvent;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jocl.CL;
import org.jocl.CLException;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_event;

/** An OpenCL event of which Warptime holds one reference. */
final class JoclEvent extends OpenCLEvent {
  /** Measured: JOCL takes half as long to answer into a direct buffer as into an array. */
  private static final class Answer {
    final ByteBuffer bytes = ByteBuffer.allocateDirect(Long.BYTES).order(ByteOrder.nativeOrder());
    final Pointer pointer = Pointer.to(bytes);
  }

  private static final Queue<Answer> SPARES = new ConcurrentLinkedQueue<>();

  private final cl_event event;
  private final boolean shared;

  private JoclEvent(cl_event event, boolean shared) {
    this.event = event;
    this.shared = shared;
  }

  /** Takes over an event that the program never sees. */
  static JoclEvent own(cl_event event) {
    return new JoclEvent(event, /* shared= */ false);
  }

  /**
   * Holds on to one of the program's events, which it may now release or whose handle it may reuse.
   */
  static JoclEvent share(long handle) {
    Jocl.EVENTS.retain(handle);
    return new JoclEvent(Jocl.eventAt(handle), /* shared= */ true);
  }

  @Override
  protected int queryStatus() {
    return (int) query(CL.CL_EVENT_COMMAND_EXECUTION_STATUS);
  }

  @Override
  protected long queryProfiling(int name) {
    try {
      return query(name);
    } catch (CLException e) {
      return e.getStatus();
    }
  }

  @Override
  protected RuntimeException failure(int code) {
    return Status.failure(code);
  }

  @Override
  public void await() {
    Status.check(CL.clWaitForEvents(1, new cl_event[] {event}));
  }

  private long query(int name) {
    Answer spare = SPARES.poll();
    Answer answer = spare != null ? spare : new Answer();
    try {
      if (name == CL.CL_EVENT_COMMAND_EXECUTION_STATUS) {
        Status.check(CL.clGetEventInfo(event, name, Sizeof.cl_int, answer.pointer, null));
        return answer.bytes.getInt(0);
      }
      Status.check(CL.clGetEventProfilingInfo(event, name, Sizeof.cl_ulong, answer.pointer, null));
      return answer.bytes.getLong(0);
    } finally {
      SPARES.add(answer);
    }
  }

  @Override
  public void release() {
    if (shared) {
      Jocl.EVENTS.release(Jocl.handleOf(event));
    } else {
      Status.check(CL.clReleaseEvent(event));
    }
  }
}
