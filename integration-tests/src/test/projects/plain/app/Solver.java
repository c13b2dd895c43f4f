package app;

import dev.warptime.annotation.Timed;

class Solver {
  @Timed
  int step(int größe) {
    return größe + 1;
  }
}
