package dev.roundtrip.audit.books;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.roundtrip.audit.log.Position;
import dev.roundtrip.audit.words.Phrase;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Something wrong with the books, or missing from them.
 *
 * @param position the record that shows it
 */
@JsonPropertyOrder({"kind", "orderId", "detail", "position"})
public record Finding(
    Kind kind, @Nullable String orderId, @JsonIgnore Phrase phrase, @Nullable Position position) {
  /** In English, as programs get it. */
  @JsonProperty
  public String detail() {
    return phrase.in("en");
  }

  /** The kinds that leave the history incomplete come first. */
  public enum Kind {
    ARCHIVE_ALTERED,
    HISTORY_TRIMMED,
    UNREADABLE_RECORD,
    UNKNOWN_EVENT,
    MISSING_EVENT,
    CHARGE_WITHOUT_SHIPMENT_OR_REFUND,
    DOUBLE_CHARGE,
    WRONG_AMOUNT,
    SHORT_REFUND,
    EXCESS_REFUND,
    SHIPMENT_WITHOUT_PAYMENT,
    AUTHORISATION_LAPSED,
    STOCK_BELOW_ZERO,
    STOCK_NEVER_RETURNED,
    STOCK_MISCOUNTED,
    IMPOSSIBLE_SEQUENCE,
    UNRECORDED_CHARGE,
    CHARGE_NOT_AT_PROVIDER,
    PROVIDER_DISAGREES;

    public Phrase title() {
      return Phrase.of("finding." + this);
    }

    public boolean isGap() {
      return compareTo(MISSING_EVENT) <= 0;
    }

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }
}
