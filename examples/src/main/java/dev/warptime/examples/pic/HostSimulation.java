package dev.warptime.examples.pic;

import static dev.warptime.examples.pic.Plasma.CELLS;
import static dev.warptime.examples.pic.Plasma.CHARGE_UNITS;
import static dev.warptime.examples.pic.Plasma.DT;
import static dev.warptime.examples.pic.Plasma.FLOATS_PER_PARTICLE;

import dev.warptime.annotation.NotTimed;
import dev.warptime.annotation.Timed;
import java.util.Arrays;

/** The simulation in plain Java, against which the device's result is checked. */
@Timed("java")
class HostSimulation implements Simulation {
  private final Plasma plasma;
  private final float[] particles;
  private final int[] charge = new int[CELLS * CELLS];
  private float[] potential = new float[CELLS * CELLS];
  private float[] spare = new float[CELLS * CELLS];

  HostSimulation(Plasma plasma) {
    this.plasma = plasma;
    this.particles = plasma.particles();
  }

  @Override
  public void deposit() {
    Arrays.fill(charge, 0);
    for (int i = 0; i < particles.length; i += FLOATS_PER_PARTICLE) {
      int x = (int) particles[i];
      int y = (int) particles[i + 1];
      float fx = particles[i] - (float) x;
      float fy = particles[i + 1] - (float) y;
      charge[cell(x, y)] += (int) ((1 - fx) * (1 - fy) * CHARGE_UNITS);
      charge[cell(x + 1, y)] += (int) (fx * (1 - fy) * CHARGE_UNITS);
      charge[cell(x, y + 1)] += (int) ((1 - fx) * fy * CHARGE_UNITS);
      charge[cell(x + 1, y + 1)] += (int) (fx * fy * CHARGE_UNITS);
    }
  }

  @Override
  public void solve() {
    for (int sweep = 0; sweep < Plasma.SWEEPS; sweep++) {
      float[] from = potential;
      for (int y = 0; y < CELLS; y++) {
        for (int x = 0; x < CELLS; x++) {
          float around =
              from[cell(x - 1, y)]
                  + from[cell(x + 1, y)]
                  + from[cell(x, y - 1)]
                  + from[cell(x, y + 1)];
          spare[cell(x, y)] =
              (around + (float) charge[cell(x, y)] * Plasma.DENSITY_PER_UNIT - 1) / 4;
        }
      }
      potential = spare;
      spare = from;
    }
  }

  @Override
  public void push(int box) {
    for (int step = 0; step < Plasma.SUBSTEPS; step++) {
      for (int n = 0; n < plasma.count(box); n++) {
        advance((plasma.start(box) + n) * FLOATS_PER_PARTICLE);
      }
    }
  }

  private void advance(int i) {
    int x = (int) particles[i];
    int y = (int) particles[i + 1];
    float fx = particles[i] - (float) x;
    float fy = particles[i + 1] - (float) y;
    float a = potential[cell(x, y)];
    float b = potential[cell(x + 1, y)];
    float c = potential[cell(x, y + 1)];
    float d = potential[cell(x + 1, y + 1)];
    particles[i + 2] += ((a - b) * (1 - fy) + (c - d) * fy) * DT;
    particles[i + 3] += ((a - c) * (1 - fx) + (b - d) * fx) * DT;
    particles[i] = Plasma.wrap(particles[i] + particles[i + 2] * DT);
    particles[i + 1] = Plasma.wrap(particles[i + 1] + particles[i + 3] * DT);
  }

  @NotTimed
  @Override
  public float[] read() {
    return particles;
  }

  private static int cell(int x, int y) {
    return (y & (CELLS - 1)) * CELLS + (x & (CELLS - 1));
  }
}
