package dev.roundtrip.api.orders;

import com.fasterxml.jackson.annotation.JsonValue;
import java.time.Instant;
import java.util.Locale;

/** The body of a webhook. */
public record Webhook(Type type, Instant timestamp, OrderView data) {
  /** What has happened to the order. */
  public enum Type {
    COMPLETED("The order is paid and labelled, and can be packed"),
    CANCELLED("The order was cancelled, and its steps are undone"),
    FAILED("The order failed, and its steps are undone"),
    NEEDS_ATTENTION("Only a person can move the order on"),
    AWAITING_PAYMENT("The stock is held, and the order waits for its buyer to pay"),
    CHANGED("A parcel or a change of the order has a new status"),
    DISPATCHED("A parcel has left"),
    DELIVERED("A parcel has been delivered"),
    REFUNDED("Money has gone back to the buyer"),
    DISPUTED("The buyer has disputed the payment");

    private final String meaning;

    Type(String meaning) {
      this.meaning = meaning;
    }

    public String meaning() {
      return meaning;
    }

    @JsonValue
    public String spelling() {
      return "order." + name().toLowerCase(Locale.ROOT);
    }
  }
}
