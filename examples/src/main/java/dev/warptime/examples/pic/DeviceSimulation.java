package dev.warptime.examples.pic;

import static dev.warptime.examples.pic.Plasma.CELLS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.jocl.CL.clEnqueueFillBuffer;
import static org.jocl.CL.clEnqueueNDRangeKernel;
import static org.jocl.CL.clEnqueueReadBuffer;

import dev.warptime.examples.Gpu;
import dev.warptime.opencl.KernelTimer;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_command_queue;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;
import org.jocl.cl_program;

/** The simulation in OpenCL. Only {@link #read} waits: the other phases enqueue and return. */
@SuppressWarnings("WarptimeUnrecordedCall") // The demo compares timers alone.
final class DeviceSimulation implements Ways.Plain, Ways.Synced, Ways.Spanned {
  private static final int GRID_POINTS = CELLS * CELLS;

  private final Plasma plasma;
  private final cl_command_queue queue;
  private final float[] hostParticles;
  private final cl_mem particles;
  private final cl_mem charge;
  private final cl_kernel deposit;
  private final cl_kernel relaxThere;
  private final cl_kernel relaxBack;
  private final cl_kernel push;

  DeviceSimulation(Plasma plasma, Gpu gpu, cl_program program, cl_command_queue queue) {
    this.plasma = plasma;
    this.queue = queue;
    hostParticles = plasma.particles();
    particles = gpu.buffer(hostParticles);
    charge = gpu.buffer(new float[GRID_POINTS]);
    cl_mem potential = gpu.buffer(new float[GRID_POINTS]);
    cl_mem spare = gpu.buffer(new float[GRID_POINTS]);
    deposit = gpu.kernel(program, "deposit", particles, charge);
    relaxThere = gpu.kernel(program, "relax", charge, potential, spare);
    relaxBack = gpu.kernel(program, "relax", charge, spare, potential);
    push = gpu.kernel(program, "push", particles, potential);
  }

  static cl_program build(Gpu gpu) {
    try (InputStream source = DeviceSimulation.class.getResourceAsStream("pic.cl")) {
      return gpu.build(
          KernelTimer.header(gpu.device())
              + new String(Objects.requireNonNull(source).readAllBytes(), UTF_8),
          Plasma.definitions());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void deposit() {
    Pointer zero = Pointer.to(new int[1]);
    long bytes = (long) Sizeof.cl_int * GRID_POINTS;
    clEnqueueFillBuffer(queue, charge, zero, Sizeof.cl_int, 0, bytes, 0, null, null);
    launch(deposit, 0, Plasma.PARTICLES);
  }

  @Override
  public void solve() {
    for (int sweep = 0; sweep < Plasma.SWEEPS; sweep += 2) {
      launch(relaxThere, 0, GRID_POINTS);
      launch(relaxBack, 0, GRID_POINTS);
    }
  }

  @Override
  public void push(int box) {
    launch(push, plasma.start(box), plasma.count(box));
  }

  @Override
  public float[] read() {
    long bytes = (long) Sizeof.cl_float * hostParticles.length;
    clEnqueueReadBuffer(queue, particles, true, 0, bytes, Pointer.to(hostParticles), 0, null, null);
    return hostParticles;
  }

  private void launch(cl_kernel kernel, long first, long count) {
    clEnqueueNDRangeKernel(
        queue, kernel, 1, new long[] {first}, new long[] {count}, null, 0, null, null);
  }
}
