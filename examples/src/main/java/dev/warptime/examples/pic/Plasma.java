package dev.warptime.examples.pic;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Random;

/**
 * The problem: a cloud of charged particles, off the centre of a periodic grid. Each belongs to the
 * box in which it starts, so the boxes near the cloud have most of the work.
 */
final class Plasma {
  static final int CELLS = 128;
  static final int BOXES_PER_SIDE = 4;
  static final int BOXES = BOXES_PER_SIDE * BOXES_PER_SIDE;
  static final int PARTICLES = 100_000;
  static final int SWEEPS = 40;
  static final int SUBSTEPS = 32;
  static final float DT = 0.002f;
  static final int CHARGE_UNITS = 1 << 12;
  static final float DENSITY_PER_UNIT = (float) (CELLS * CELLS) / PARTICLES / CHARGE_UNITS;

  /** x, y, vx and vy. */
  static final int FLOATS_PER_PARTICLE = 4;

  private final float[] particles = new float[PARTICLES * FLOATS_PER_PARTICLE];
  private final int[] boxStarts = new int[BOXES + 1];

  Plasma() {
    Random random = new Random(1);
    float[][] cloud = new float[PARTICLES][];
    Arrays.setAll(cloud, unused -> newParticle(random));
    Arrays.sort(cloud, Comparator.comparingInt(Plasma::boxOf));
    for (int i = 0; i < PARTICLES; i++) {
      System.arraycopy(cloud[i], 0, particles, i * FLOATS_PER_PARTICLE, FLOATS_PER_PARTICLE);
      boxStarts[boxOf(cloud[i]) + 1]++;
    }
    Arrays.parallelPrefix(boxStarts, Integer::sum);
  }

  private static float[] newParticle(Random random) {
    return new float[] {
      wrap((float) random.nextGaussian(0.4 * CELLS, 0.2 * CELLS)),
      wrap((float) random.nextGaussian(0.4 * CELLS, 0.2 * CELLS)),
      (float) random.nextGaussian(),
      (float) random.nextGaussian()
    };
  }

  static float wrap(float position) {
    return position - CELLS * (float) Math.floor(position / CELLS);
  }

  private static int boxOf(float[] particle) {
    int side = CELLS / BOXES_PER_SIDE;
    int column = (int) particle[0] % CELLS / side;
    int row = (int) particle[1] % CELLS / side;
    return row * BOXES_PER_SIDE + column;
  }

  /** Returns a copy of the starting state, sorted by box. */
  float[] particles() {
    return particles.clone();
  }

  /** Returns the index of a box's first particle. */
  int start(int box) {
    return boxStarts[box];
  }

  int count(int box) {
    return boxStarts[box + 1] - boxStarts[box];
  }

  /** Returns the constants as options for the OpenCL compiler. */
  static String definitions() {
    return String.format(
        "-DCELLS=%s -DSUBSTEPS=%s -DDT=%sf -DCHARGE_UNITS=%s -DDENSITY_PER_UNIT=%sf",
        CELLS, SUBSTEPS, DT, CHARGE_UNITS, DENSITY_PER_UNIT);
  }
}
