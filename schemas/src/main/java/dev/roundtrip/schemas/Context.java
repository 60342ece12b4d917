package dev.roundtrip.schemas;

import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What is known of an order so far. Each step adds to it, so the last event tells the whole.
 *
 * @param amount in ISO 4217 minor units
 * @param references each step's ids at its provider
 * @param terms absent if the order is charged at checkout
 */
public record Context(
    long amount,
    String currency,
    String warehouse,
    Instant placedAt,
    @Nullable Instant holdExpiresAt,
    Map<String, String> references,
    @Since(Terms.FORMAT) @Nullable Terms terms) {
  public static final String RESERVATION_ID = "reservationId";
  public static final String PAYMENT_ID = "paymentId";
  public static final String REFUND_ID = "refundId";
  public static final String SHIPMENT_ID = "shipmentId";
  public static final String TRACKING_CODE = "trackingCode";

  /** Of a payment that the shop has recorded. */
  public static final String PAYMENT_REFERENCE = "paymentReference";

  /** The minor units that somebody captured at the provider, if they are not the amount. */
  public static final String CAPTURED_IN_PART = "capturedInPart";

  private static final Pattern REFERENCE = Pattern.compile("[\\w.-]{1,128}");

  /** Of an order that is charged at checkout. */
  public Context(
      long amount,
      String currency,
      String warehouse,
      Instant placedAt,
      @Nullable Instant holdExpiresAt,
      Map<String, String> references) {
    this(amount, currency, warehouse, placedAt, holdExpiresAt, references, null);
  }

  public Context with(Map<String, String> more) {
    if (references.entrySet().containsAll(more.entrySet())) {
      return this;
    }
    Map<String, String> all = new HashMap<>(references);
    all.putAll(more);
    return new Context(
        amount, currency, warehouse, placedAt, holdExpiresAt, Map.copyOf(all), terms);
  }

  /** What the order's charge is for, if there is one. */
  public long chargedAmount() {
    String part = references.get(CAPTURED_IN_PART);
    return part != null && part.matches("\\d{1,18}") ? Long.parseLong(part) : amount;
  }

  public Context heldUntil(Instant expiry) {
    return new Context(amount, currency, warehouse, placedAt, expiry, references, terms);
  }

  public boolean holdExpired(Instant now) {
    return holdExpiresAt != null && !now.isBefore(holdExpiresAt);
  }

  public Context under(@Nullable Terms other) {
    return new Context(amount, currency, warehouse, placedAt, holdExpiresAt, references, other);
  }

  public Terms.Mode mode() {
    return terms == null ? Terms.Mode.CHARGE : terms.mode();
  }

  public boolean capturesAtDispatch() {
    return terms != null && terms.capture() == Terms.Capture.DISPATCH;
  }

  /** When the wait for the buyer ends, if there is one and the stock is held. */
  public @Nullable Instant payBy() {
    return terms == null ? null : terms.payBy();
  }

  /** When the authorisation lapses, if there has been one. */
  public @Nullable Instant lapsesAt() {
    return terms == null ? null : terms.lapsesAt();
  }

  /** Whether the permanent log may hold the text: up to 128 letters, digits, and {@code _ . -}. */
  public static boolean isReference(String text) {
    return REFERENCE.matcher(text).matches();
  }
}
