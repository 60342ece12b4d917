package dev.roundtrip.qa.costs;

import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Which report is wanted. The limit applies to products and questions, the most asked first. */
public record ReportQuery(
    @Nullable Instant from,
    @Nullable Instant to,
    ZoneId zone,
    String currency,
    @Nullable Grouping by,
    int limit) {
  public ReportQuery {
    from = from == null ? null : Quarters.startOf(from);
    to = to == null ? null : Quarters.upTo(to);
  }
}
