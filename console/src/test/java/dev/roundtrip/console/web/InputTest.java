package dev.roundtrip.console.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.vertx.core.MultiMap;
import java.math.BigDecimal;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InputTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"3,000|3000", "３，０００|3000", "０．１５|0.15", "ー２|-2", "+20|20"})
  void takesNumbersAsPeopleTypeThem(String typed, BigDecimal meant) {
    assertThat(numberIn(typed)).contains(meant);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0,15", "0,150", "1e9", "3000円", "1.2.3"})
  void refusesWhatCouldBeMisread(String typed) {
    assertThatThrownBy(() -> numberIn(typed)).hasMessage("invalid.prices");
  }

  private static Optional<BigDecimal> numberIn(String typed) {
    return new Input(MultiMap.caseInsensitiveMultiMap().add("input", typed))
        .number("input", "prices");
  }
}
