package dev.roundtrip.cli.orders;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundtrip.base.BadInputException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AmountOptionTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      value = {
        "12.50 GBP 1250",
        "0.05 GBP 5",
        "0 GBP 0",
        "1,250.00 GBP 125000",
        "1250 JPY 1250",
        "1,250 JPY 1250",
        "1.250 KWD 1250"
      })
  void anAmountIsTakenAsTheCommandsPrintIt(String typed, String currency, long minorUnits) {
    assertThat(AmountOption.read(typed, currency)).isEqualTo(minorUnits);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      value = {
        "1250 GBP",
        "12.5 GBP",
        "12,50 EUR",
        "1.250 EUR",
        "1.250 JPY",
        "12.00 JPY",
        "1,250 KWD",
        "-5 JPY",
        "1e3 JPY",
        ". JPY",
        "99999999999999999999 JPY"
      })
  void anAmountThatCouldMeanAnotherSumIsRefused(String typed, String currency) {
    assertThatThrownBy(() -> AmountOption.read(typed, currency))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(typed, currency, "--minor-units");
  }
}
