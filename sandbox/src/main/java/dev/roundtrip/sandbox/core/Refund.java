package dev.roundtrip.sandbox.core;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.roundtrip.schemas.Since;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Money on its way back. Its fate is fixed when it is made, so no timer has to outlive a restart.
 *
 * @param settlesAt when {@code first} becomes {@code last}, in milliseconds of the providers' clock
 * @param amount absent in format 1, whose refunds were all in full
 */
public record Refund(
    String id,
    Map<String, String> metadata,
    Status first,
    Status last,
    long settlesAt,
    @Since(2) @Nullable Long amount) {
  public static final String FAILURE_REASON = "expired_or_canceled_card";

  /** Where a refund stands. Even one that has succeeded can still fail. */
  public enum Status {
    PENDING,
    SUCCEEDED,
    FAILED,
    /** The buyer has been asked for bank details. */
    @Since(2)
    REQUIRES_ACTION;

    @JsonValue
    public String spelling() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public Status status(long now) {
    return now < settlesAt ? first : last;
  }
}
