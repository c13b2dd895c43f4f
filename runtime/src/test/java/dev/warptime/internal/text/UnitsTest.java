package dev.warptime.internal.text;

import static com.google.common.truth.Truth.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnitsTest {

  @ParameterizedTest
  @CsvSource({
    "0, 0 ns",
    "999, 999 ns",
    "1000, 1.00 us",
    "9996, 10.0 us",
    "999600, 1.00 ms",
    "123456789, 123 ms",
    "59000000000, 59.0 s",
    "1800000000000, 30.0 min",
    "36000000000000, 10.0 h"
  })
  void aDurationHasThreeDigitsAndAUnit(long nanos, String text) {
    assertThat(Units.duration(nanos)).isEqualTo(text);
  }
}
