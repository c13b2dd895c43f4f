package dev.warptime;

/** The scope of a call that is not recorded. */
final class Unrecorded implements Scope {
  static final Scope SCOPE = new Unrecorded();

  private Unrecorded() {}

  @Override
  public void close() {}
}
