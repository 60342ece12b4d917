package dev.roundtrip.api.questions;

import java.math.BigDecimal;

/** What a model charges for a million tokens. */
public record Price(
    String model, String currency, BigDecimal input, BigDecimal cachedInput, BigDecimal output) {}
