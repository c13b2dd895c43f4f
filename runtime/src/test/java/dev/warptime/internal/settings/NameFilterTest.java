package dev.warptime.internal.settings;

import static com.google.common.truth.Truth.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class NameFilterTest {
  private static final List<String> NAMES =
      List.of(
          "com.acme.Solver.step", "com.acme.Solver.push(int, long)", "com.acme.Grid.fill", "io");

  private static List<String> kept(String filter) {
    return NAMES.stream()
        .filter(new NameFilter(filter)::keeps)
        .map(name -> name.replaceAll(".*\\.|\\(.*", ""))
        .toList();
  }

  @Test
  void patternsKeepOrDropAndMayLeaveOutThePackage() {
    assertThat(kept("")).hasSize(4);
    assertThat(kept("Solver.*, io")).containsExactly("step", "push", "io");
    assertThat(kept("-com.acme.*")).containsExactly("io");
    assertThat(kept("com.*,-Solver.push(int, long)")).containsExactly("step", "fill");
    assertThat(kept("olver.step,[")).isEmpty();
  }

  @Test
  void itKnowsWhichPatternsHaveMatchedNothing() {
    NameFilter filter = new NameFilter("Solver, Mesh.*, -*.sise");

    assertThat(filter.keeps("app.Mesh.size")).isTrue();
    assertThat(filter.keeps("app.Solver.step")).isFalse();
    assertThat(filter.unmatchedPatterns()).containsExactly("Solver", "-*.sise");
  }
}
