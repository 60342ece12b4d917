package dev.roundtrip.api.questions;

import dev.roundtrip.api.Doc;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the shop has set about answers, and the model in use. */
public record QuestionSettings(
    String model,
    @Doc("Where the budget's days begin, and the usual zone of a report") ZoneId zone,
    @Doc("The usual currency of a report") String currency,
    @Doc("Added to every prompt") String instructions,
    @Doc("The answer once the day's budget is spent") String fallback,
    @Nullable Budget budget,
    List<Price> prices,
    @Doc("Units of each currency for one US dollar") Map<String, BigDecimal> rates) {
  /** Of the model in use. */
  public Optional<Price> price() {
    return prices.stream().filter(price -> price.model().equals(model)).findFirst();
  }
}
