package dev.roundtrip.api.questions;

import dev.roundtrip.api.Doc;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** How the day's budget stands. */
public record Allowance(
    @Nullable BigDecimal amount,
    String currency,
    @Doc("Today, in the budget's currency, or without a budget in the shop's") BigDecimal spent,
    @Doc("Whether the model lacks a price in that currency") boolean unpriced,
    @Doc("Whether new questions get the fallback answer") boolean exhausted) {}
