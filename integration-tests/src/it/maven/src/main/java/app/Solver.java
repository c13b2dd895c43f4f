package app;

import dev.warptime.annotation.Timed;

class Solver {
  @Timed
  int step(int size) {
    return size + 1;
  }
}
