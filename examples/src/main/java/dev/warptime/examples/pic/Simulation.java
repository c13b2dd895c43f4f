package dev.warptime.examples.pic;

/** The phases of a particle-in-cell step. */
interface Simulation {

  /** Spreads each particle's charge over the grid points around it. */
  void deposit();

  /** Finds the potential that this charge makes. */
  void solve();

  /** Moves one box's particles through the field. */
  void push(int box);

  /** Returns the particles, as a diagnostic would need them. */
  float[] read();

  /** Runs some steps, and returns the particles. */
  static float[] run(Simulation simulation, int steps) {
    float[] particles = {};
    for (int step = 0; step < steps; step++) {
      simulation.deposit();
      simulation.solve();
      for (int box = 0; box < Plasma.BOXES; box++) {
        simulation.push(box);
      }
      particles = simulation.read();
    }
    return particles;
  }
}
