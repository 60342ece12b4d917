package dev.roundtrip.qa.costs;

import dev.roundtrip.qa.answers.TokenCount;
import java.math.BigDecimal;

/** What a model charges for a million tokens. */
public record Price(
    String model, String currency, BigDecimal input, BigDecimal cachedInput, BigDecimal output) {
  BigDecimal of(TokenCount tokens) {
    return input
        .multiply(BigDecimal.valueOf(tokens.input() - tokens.cachedInput()))
        .add(cachedInput.multiply(BigDecimal.valueOf(tokens.cachedInput())))
        .add(output.multiply(BigDecimal.valueOf(tokens.output())))
        .movePointLeft(6);
  }
}
