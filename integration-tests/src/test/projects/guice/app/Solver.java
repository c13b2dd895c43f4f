package app;

import com.google.inject.Singleton;
import dev.warptime.annotation.Timed;

@Singleton
public class Solver {
  @Timed
  public void step() {}
}
