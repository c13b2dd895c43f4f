package dev.warptime.it;

import static com.google.common.truth.Truth.assertThat;
import static dev.warptime.opencl.ProfiledCL.*;

import dev.warptime.Profiler;
import dev.warptime.opencl.ProfiledCL;
import dev.warptime.profile.MemoryUse;
import dev.warptime.profile.Profile;
import java.util.stream.Stream;
import org.jocl.Pointer;
import org.jocl.cl_buffer_region;
import org.jocl.cl_mem;
import org.jocl.cl_program;
import org.junit.jupiter.api.Test;

class DeviceMemoryTest extends ProfiledFixture {

  private cl_mem allocate(String timer, long bytes) {
    Profiler.timer(timer).start();
    cl_mem memory = clCreateBuffer(gpu.context(), CL_MEM_READ_WRITE, bytes, null, null);
    Profiler.timer(timer).stop();
    return memory;
  }

  @Test
  void memoryIsChargedToTheTimerThatAllocatedIt() {
    cl_mem kept = allocate("setUp", 1000);
    cl_mem first = allocate("step", 300);
    cl_mem second = allocate("step", 200);
    clRetainMemObject(kept);
    Stream.of(kept, first, second).forEach(ProfiledCL::clReleaseMemObject);
    clReleaseMemObject(allocate("step", 400));

    MemoryUse memory = flushed().memory();
    clReleaseMemObject(kept);
    assertThat(memory.byTimer())
        .containsExactly(
            new MemoryUse.Owner("setUp", 1, 0, 1000, 1000),
            new MemoryUse.Owner("step", 3, 3, 500, 0))
        .inOrder();
    assertThat(memory.total()).isEqualTo(new MemoryUse.Owner("Total", 4, 3, 1500, 1000));
  }

  @Test
  void aSubBufferTakesNoMemoryButKeepsItsParentsAlive() {
    cl_mem parent = allocate("setUp", 4096);
    cl_mem part =
        clCreateSubBuffer(
            parent,
            CL_MEM_READ_WRITE,
            CL_BUFFER_CREATE_TYPE_REGION,
            new cl_buffer_region(0, 1024),
            null);
    clReleaseMemObject(parent);

    assertThat(flushed().memory().total())
        .isEqualTo(new MemoryUse.Owner("Total", 1, 0, 4096, 4096));
    clReleaseMemObject(part);
    assertThat(flushed().memory().total().liveBytes()).isEqualTo(0);
  }

  @Test
  void buildingAndCopyingFromTheHostGetHostRows() {
    cl_program program =
        clCreateProgramWithSource(
            gpu.context(), 1, new String[] {"kernel void k() {}"}, null, null);
    timed(
        Profiler.timer("setUp"),
        () -> {
          clBuildProgram(program, 0, null, null, null, null);
          clReleaseMemObject(
              clCreateBuffer(
                  gpu.context(), CL_MEM_COPY_HOST_PTR, 64, Pointer.to(new byte[64]), null));
          clReleaseMemObject(clCreateBuffer(gpu.context(), CL_MEM_READ_WRITE, 64, null, null));
        });
    clReleaseProgram(program);

    Profile profile = flushed();
    assertThat(profile.tree().at("setUp", "clBuildProgram").calls()).isEqualTo(1);
    assertThat(profile.tree().at("setUp", "clCreateBuffer").calls()).isEqualTo(1);
    assertThat(profile.memory().byTimer())
        .containsExactly(new MemoryUse.Owner("setUp", 2, 2, 64, 0));
  }
}
