package dev.warptime.internal.backend;

import static com.google.common.truth.Truth.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuirksTest {
  private static final Quirks POCL_3 =
      new Quirks("Portable Computing Language", "OpenCL 3.0 PoCL 3.1+debian  Linux", true);

  @ParameterizedTest
  @CsvSource({
    "Portable Computing Language, true, true",
    "Portable Computing Language, false, false",
    "Intel(R) OpenCL, true, true",
    "Intel(R) OpenCL Graphics, false, false",
    "AMD Accelerated Parallel Processing, false, false",
    "NVIDIA CUDA, false, false",
    "Apple, true, false",
    "'', false, false"
  })
  void markersAreUsedOnlyWhereTheyAreKnownToBeRight(
      String platform, boolean isCpu, boolean expected) {
    Quirks quirks = new Quirks(platform, "", isCpu);

    assertThat(quirks.stampsMarkers(Map.of())).isEqualTo(expected);
    assertThat(quirks.stampsMarkers(Map.of("OPENCL_LAYERS", "layer.so"))).isFalse();
  }

  @Test
  void onlyAnOldPoclOnX86IsSaidToBreakDivision() {
    assertThat(POCL_3.divisionWarning(Map.of(), "Linux", "amd64")).isPresent();
    assertThat(POCL_3.divisionWarning(Map.of("POCL_SIGFPE_HANDLER", "0"), "Linux", "amd64"))
        .isEmpty();
    assertThat(POCL_3.divisionWarning(Map.of(), "Linux", "aarch64")).isEmpty();
    assertThat(
            new Quirks(POCL_3.platform(), "OpenCL 3.0 PoCL 7.1  Linux", true)
                .divisionWarning(Map.of(), "Linux", "amd64"))
        .isEmpty();
  }
}
