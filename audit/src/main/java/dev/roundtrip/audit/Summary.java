package dev.roundtrip.audit;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.roundtrip.audit.books.Finding;
import dev.roundtrip.audit.books.OrderState;
import dev.roundtrip.audit.books.StockLevel;
import dev.roundtrip.audit.books.Totals;
import dev.roundtrip.audit.log.Cut;
import dev.roundtrip.audit.words.Phrase;
import dev.roundtrip.base.Period;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * An audit's result, as {@code audit --json} prints it.
 *
 * @param asOf when the history was cut, or the earlier time that was asked for
 * @param orders placed in the period; {@code statuses} counts the same orders
 * @param events read in all, since a later event may account for a charge in the period
 * @param findings up to {@link #MAX_LISTED} of each kind; {@code findingCounts} counts them all
 * @param open up to {@link #MAX_LISTED} orders under way; {@code openOrders} counts them all
 * @param stock at the period's end
 * @param disregarded up to {@link #MAX_LISTED} unreadable records that were passed over
 */
public record Summary(
    Verdict verdict,
    Period period,
    Instant asOf,
    long orders,
    long events,
    Map<String, Totals> currencies,
    Map<String, Long> statuses,
    Map<Finding.Kind, Long> findingCounts,
    List<Finding> findings,
    long openOrders,
    List<OrderState> open,
    List<StockLevel> stock,
    List<DisregardedRecord> disregarded,
    List<Cut.Extent> partitions) {
  public static final int MAX_LISTED = 1000;

  /** Completeness comes first: books with a page missing prove nothing, either way. */
  public enum Verdict {
    BALANCED,
    UNBALANCED,
    INCOMPLETE;

    public Phrase meaning() {
      return Phrase.of("meaning." + this);
    }

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
