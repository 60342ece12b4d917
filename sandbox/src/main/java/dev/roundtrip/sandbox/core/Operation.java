package dev.roundtrip.sandbox.core;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** What a fault can be put on. Creating a payment or a shipment is harmless, and has none. */
public enum Operation {
  CHARGE,
  REFUND,
  LABEL,
  VOID,
  ANSWER,
  /** Reading or cancelling an earlier payment or shipment. */
  LOOKUP;

  @JsonValue
  public String spelling() {
    return name().toLowerCase(Locale.ROOT);
  }
}
