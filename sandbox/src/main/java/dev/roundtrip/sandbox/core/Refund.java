package dev.roundtrip.sandbox.core;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import java.util.Map;

/**
 * Money on its way back. Its fate is fixed when it is made, so no timer has to outlive a restart.
 *
 * @param settlesAt when {@code first} becomes {@code last}, in milliseconds of the providers' clock
 */
public record Refund(
    String id, Map<String, String> metadata, Status first, Status last, long settlesAt) {
  public static final String FAILURE_REASON = "expired_or_canceled_card";

  /** Where a refund stands. Even one that has succeeded can still fail. */
  public enum Status {
    PENDING,
    SUCCEEDED,
    FAILED;

    @JsonValue
    public String spelling() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public Status status(long now) {
    return now < settlesAt ? first : last;
  }
}
