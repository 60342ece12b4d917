package dev.roundtrip.api.questions;

import dev.roundtrip.api.Doc;
import dev.roundtrip.api.Id;
import dev.roundtrip.api.Range;
import dev.roundtrip.api.Removable;
import dev.roundtrip.api.Text;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Settings to change. Those that are absent stay. */
public record SettingsChange(
    @Id @Nullable String zone,
    @Id @Nullable String currency,
    @Text(max = 10_000, keepsEmpty = true) @Nullable String instructions,
    @Text(max = 10_000, keepsEmpty = true) @Nullable String fallback,
    @Removable @Doc("null removes the budget") @Nullable Budget budget,
    @Range(min = 0, max = 100) @Nullable List<NewPrice> prices,
    @Doc("Units of each currency for one US dollar") @Nullable Map<String, BigDecimal> rates) {
  /** What a model charges for a million tokens. */
  public record NewPrice(
      @Id String model,
      @Id String currency,
      BigDecimal input,
      @Doc("The same as input unless given") @Nullable BigDecimal cachedInput,
      BigDecimal output) {}
}
