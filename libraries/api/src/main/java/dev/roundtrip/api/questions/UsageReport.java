package dev.roundtrip.api.questions;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.roundtrip.api.Doc;
import java.time.OffsetDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The usage of a period, which has no start or no end where they are null. */
public record UsageReport(
    @Nullable OffsetDateTime from,
    @Nullable OffsetDateTime to,
    String zone,
    @JsonUnwrapped Usage total,
    @Nullable List<Row> rows) {
  /** One group's usage. */
  public record Row(
      @Doc("The hour's start, the date, the model, the product's id or the question's wording")
          String name,
      @Doc("Of a question") @Nullable String productId,
      @JsonUnwrapped Usage usage) {}

  public List<Row> groups() {
    return requireNonNullElse(rows, List.of());
  }
}
