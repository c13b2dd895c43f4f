package dev.warptime.examples.pic;

import dev.warptime.annotation.KernelTimed;
import dev.warptime.annotation.Timed;

/** The same four phases under three annotations. A real program would choose one. */
final class Ways {
  private Ways() {}

  /** Host time alone, as any ordinary timer sees it. */
  @Timed("plain")
  interface Plain extends Simulation {
    @Override
    void deposit();

    @Override
    void solve();

    @Override
    void push(int box);

    @Override
    float[] read();
  }

  /** Host time, with the device drained before and after each call. */
  @Timed(value = "sync", sync = true)
  interface Synced extends Simulation {
    @Override
    void deposit();

    @Override
    void solve();

    @Override
    void push(int box);

    @Override
    float[] read();
  }

  /** The device's own clock, with no waiting. */
  @KernelTimed("span")
  interface Spanned extends Simulation {
    @Override
    void deposit();

    @Override
    void solve();

    @Override
    void push(int box);

    @Override
    float[] read();
  }
}
