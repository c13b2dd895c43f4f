package dev.warptime.it;

import static com.google.common.truth.Truth.assertThat;
import static org.lwjgl.opencl.CL10.*;

import dev.warptime.Attachment;
import dev.warptime.NamedTimer;
import dev.warptime.Profiler;
import dev.warptime.Scope;
import dev.warptime.lwjgl.LwjglCL;
import dev.warptime.profile.Metric;
import dev.warptime.profile.Profile;
import dev.warptime.profile.Row;
import dev.warptime.report.Report;
import dev.warptime.spi.Command;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opencl.CL11;
import org.lwjgl.system.MemoryStack;

/** The agent records a program's LWJGL calls as ProfiledCL records JOCL's. */
@ExtendWith(NeedsOpenCL.class)
class AgentLwjglIT {
  private static final String AGENT = "-javaagent:" + Agent.JAR;
  private static final String TIMELINE = "-Dwarptime.timeline=true";

  @TempDir Path folder;

  @Test
  void aPlainProgramGetsTheProfileOfItsTwinOnProfiledCL() throws Exception {
    String plain = Launch.of(TwinOnLwjgl.class, Lwjgl.OPTION).run().assertSucceeded().out();
    String observed =
        Launch.of(TwinOnLwjgl.class, AGENT, Lwjgl.OPTION, TIMELINE, output("lwjgl"))
            .run()
            .assertSucceeded()
            .out();
    Launch.of(TwinOnJocl.class, TIMELINE, output("jocl")).run().assertSucceeded();

    assertThat(plain).contains("[12, 13, 14, 15, 16, 17, 11,");
    assertThat(observed).isEqualTo(plain);
    Profile lwjgl = read("lwjgl").profile();
    Profile jocl = read("jocl").profile();
    assertThat(lwjgl.row("write").bytes()).isEqualTo(24);
    assertThat(lwjgl.row("clFinish").calls()).isEqualTo(3);
    assertThat(lwjgl.memory().total().liveBytes()).isEqualTo(256);
    assertThat(figures(lwjgl)).containsExactlyElementsIn(figures(jocl));
    assertThat(lwjgl.memory()).isEqualTo(jocl.memory());
    assertThat(lwjgl.notes()).containsExactlyElementsIn(jocl.notes());
    assertThat(slices(read("lwjgl"))).containsExactlyElementsIn(slices(read("jocl")));
  }

  /** Uses Warptime's own calls, as a program written before it had an agent does. */
  static final class Instrumented {
    public static void main(String[] args) {
      TwinOnLwjgl gpu = new TwinOnLwjgl();
      int[] status = new int[1];
      long queue = clCreateCommandQueue(gpu.context, gpu.device, 0, status);
      long from = clCreateBuffer(gpu.context, CL_MEM_READ_WRITE, 64, null);
      long to = clCreateBuffer(gpu.context, CL_MEM_READ_WRITE, 64, null);
      PointerBuffer event = MemoryStack.stackMallocPointer(1);
      NamedTimer sync = Profiler.timer("sync").withSync();
      Attachment attached = LwjglCL.attach("gpu", queue);

      Scope step = sync.withDeviceTime().open();
      LwjglCL.enqueueBlocking(
          queue,
          new Command("upload", 8),
          own -> clEnqueueWriteBuffer(queue, from, true, 0, new int[2], null, own));
      LwjglCL.enqueue(
          queue,
          new Command("lost", 4),
          unused -> clEnqueueCopyBuffer(queue, from, to, 0, 0, 4, null, null));
      clEnqueueCopyBuffer(queue, from, to, 0, 0, 16, null, event);
      LwjglCL.record(queue, new Command("again", 16), event.get(0));
      clReleaseEvent(event.get(0));
      step.close();

      long gate = CL11.clCreateUserEvent(gpu.context, status);
      clEnqueueCopyBuffer(queue, from, to, 0, 0, 32, event.put(0, gate), null);
      sync.open().close();
      CL11.clSetUserEventStatus(gate, CL_COMPLETE);
      clFinish(queue);
      attached.close();
    }
  }

  @Test
  void eachCommandCountsOnceAndWarptimesOwnNever() throws Exception {
    // Fences are fills, in a buffer of Warptime's own, wherever layers may be present.
    Launch.of(Instrumented.class, AGENT, Lwjgl.OPTION, output("both"))
        .with("OPENCL_LAYERS", ":")
        .run()
        .assertSucceeded();

    Profile profile = read("both").profile();
    assertThat(profile.commands().stream().map(r -> r.name() + " " + r.calls() + " " + r.bytes()))
        .containsExactly("upload 1 8", "copy 3 52");
    assertThat(profile.rows().stream().map(r -> r.name() + " " + r.calls()))
        .containsExactly("sync 2", "clFinish 1");
    assertThat(profile.memory().total().allocations()).isEqualTo(2);
    assertThat(profile.row("sync").has(Metric.DEVICE_SPAN)).isTrue();
    assertThat(profile.row("sync").get(Metric.UNSYNCHRONISED_CALLS)).isEqualTo(1);
  }

  private String output(String name) {
    return "-Dwarptime.output=" + folder.resolve(name + ".json");
  }

  private Report read(String name) throws Exception {
    return Report.read(folder.resolve(name + ".json"));
  }

  /** Returns each row's counts, and which times it has. */
  private static List<String> figures(Profile profile) {
    return Stream.concat(profile.rows().stream(), profile.commands().stream())
        .map(AgentLwjglIT::figures)
        .toList();
  }

  private static String figures(Row row) {
    return Arrays.asList(
            row.name(),
            row.commandKind(),
            row.calls(),
            row.failures(),
            row.bytes(),
            row.blockedNanos() > 0,
            row.has(Metric.DEVICE_BUSY))
        .toString();
  }

  private static List<String> slices(Report report) {
    return report.sources().get(0).timeline().lanes().stream()
        .flatMap(lane -> lane.slices().stream().map(slice -> lane.name() + " " + slice.name()))
        .toList();
  }
}
