package dev.warptime.processor;

import static com.google.common.truth.Truth.assertThat;

import dev.warptime.Profiler;
import dev.warptime.profile.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The assertions that fixtures make. */
public final class Expect {
  private Expect() {}

  /** Checks that exactly these calls were timed since the last check, one entry for each call. */
  public static void timed(String... names) {
    List<String> calls = new ArrayList<>();
    for (Row row : Profiler.snapshot().rows()) {
      calls.addAll(Collections.nCopies((int) row.calls(), row.name()));
    }
    assertThat(calls).containsExactlyElementsIn(names);
    Profiler.reset();
  }

  public static void equal(Object expected, Object actual) {
    assertThat(actual).isEqualTo(expected);
  }

  public static void same(Object expected, Object actual) {
    assertThat(actual).isSameInstanceAs(expected);
  }

  /** Code that may throw anything. */
  public interface Action {
    void run() throws Throwable;
  }

  /** Returns what an action throws. */
  public static Throwable thrownBy(Action action) {
    try {
      action.run();
    } catch (Throwable thrown) {
      return thrown;
    }
    throw new AssertionError("Nothing was thrown");
  }
}
