package dev.roundtrip.schemas;

import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What is known of an order so far. Each step adds to it, so the last event tells the whole.
 *
 * @param amount in ISO 4217 minor units
 * @param references each step's ids at its provider
 */
public record Context(
    long amount,
    String currency,
    String warehouse,
    Instant placedAt,
    @Nullable Instant holdExpiresAt,
    Map<String, String> references) {
  public static final String RESERVATION_ID = "reservationId";
  public static final String PAYMENT_ID = "paymentId";
  public static final String REFUND_ID = "refundId";
  public static final String SHIPMENT_ID = "shipmentId";
  public static final String TRACKING_CODE = "trackingCode";

  public Context with(Map<String, String> more) {
    if (references.entrySet().containsAll(more.entrySet())) {
      return this;
    }
    Map<String, String> all = new HashMap<>(references);
    all.putAll(more);
    return new Context(amount, currency, warehouse, placedAt, holdExpiresAt, Map.copyOf(all));
  }

  public Context heldUntil(Instant expiry) {
    return new Context(amount, currency, warehouse, placedAt, expiry, references);
  }

  public boolean holdExpired(Instant now) {
    return holdExpiresAt != null && !now.isBefore(holdExpiresAt);
  }
}
