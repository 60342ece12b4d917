package dev.roundtrip.api.questions;

import dev.roundtrip.api.Id;
import java.math.BigDecimal;

/** The most to spend in a day, in major units. */
public record Budget(BigDecimal amount, @Id String currency) {}
