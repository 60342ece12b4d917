package dev.roundtrip.schemas;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What is known of an order so far. Each step adds to it, so the last event tells the whole.
 *
 * @param amount in ISO 4217 minor units: the order's, a part's own, or in payment's events what is
 *     left to take or to give back
 * @param references each step's ids at its provider
 * @param terms absent if the order is charged at checkout
 * @param packing true if labels are bought at packing, and otherwise absent
 * @param part absent for the checkout
 * @param share in inventory's events, which of the order's other warehouses speaks, from 1
 */
public record Context(
    long amount,
    String currency,
    String warehouse,
    Instant placedAt,
    @Nullable Instant holdExpiresAt,
    Map<String, String> references,
    @Since(Terms.FORMAT) @Nullable Terms terms,
    @Since(Part.FORMAT) @Nullable Boolean packing,
    @Since(Part.FORMAT) @Nullable Part part,
    @Since(Part.FORMAT) @Nullable Integer share) {
  public static final String RESERVATION_ID = "reservationId";
  public static final String PAYMENT_ID = "paymentId";
  public static final String REFUND_ID = "refundId";
  public static final String SHIPMENT_ID = "shipmentId";
  public static final String TRACKING_CODE = "trackingCode";
  public static final String CARRIER = "carrier";
  public static final String TRACKING_URL = "trackingUrl";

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

  /** Of a checkout that buys the order's label. */
  public Context(
      long amount,
      String currency,
      String warehouse,
      Instant placedAt,
      @Nullable Instant holdExpiresAt,
      Map<String, String> references,
      @Nullable Terms terms) {
    this(amount, currency, warehouse, placedAt, holdExpiresAt, references, terms, null, null, null);
  }

  public Context with(Map<String, String> more) {
    if (references.entrySet().containsAll(more.entrySet())) {
      return this;
    }
    Map<String, String> all = new HashMap<>(references);
    all.putAll(more);
    return new Context(
        amount,
        currency,
        warehouse,
        placedAt,
        holdExpiresAt,
        Map.copyOf(all),
        terms,
        packing,
        part,
        share);
  }

  /** What the order's charge is for, if there is one. */
  public long chargedAmount() {
    String part = references.get(CAPTURED_IN_PART);
    return part != null && part.matches("\\d{1,18}")
        ? Math.min(Long.parseLong(part), amount)
        : amount;
  }

  public Context heldUntil(Instant expiry) {
    return new Context(
        amount, currency, warehouse, placedAt, expiry, references, terms, packing, part, share);
  }

  /**
   * With the buyer's time and the hold begun again at {@code start}. Neither ends any sooner, and
   * the buyer's new time is no longer than what was {@code lost}.
   */
  public Context timedFrom(Instant start, Duration hold, Duration lost) {
    if (holdExpiresAt == null) {
      return this;
    }
    if (terms == null || terms.payBy() == null) {
      return heldUntil(later(holdExpiresAt, start.plus(hold)));
    }
    long withinMs = Objects.requireNonNullElse(terms.withinMs(), hold.toMillis());
    Instant payBy = start.plusMillis(Math.min(withinMs, lost.toMillis()));
    return under(terms.payableBy(later(terms.payBy(), payBy)))
        .heldUntil(later(holdExpiresAt, payBy.plus(hold)));
  }

  private static Instant later(Instant one, Instant other) {
    return one.isAfter(other) ? one : other;
  }

  public boolean holdExpired(Instant now) {
    return holdExpiresAt != null && !now.isBefore(holdExpiresAt);
  }

  public Context under(@Nullable Terms other) {
    return new Context(
        amount,
        currency,
        warehouse,
        placedAt,
        holdExpiresAt,
        references,
        other,
        packing,
        part,
        share);
  }

  public Context withAmount(long other) {
    return new Context(
        other,
        currency,
        warehouse,
        placedAt,
        holdExpiresAt,
        references,
        terms,
        packing,
        part,
        share);
  }

  public Context labellingAtPacking() {
    return new Context(
        amount, currency, warehouse, placedAt, holdExpiresAt, references, terms, true, part, share);
  }

  public boolean labelsAtPacking() {
    return packing != null;
  }

  /** The context in which a part of this order begins: with its own amount, and no references. */
  public Context forPart(Part begun, long itsAmount) {
    return new Context(
        itsAmount, currency, warehouse, placedAt, null, Map.of(), terms, packing, begun, null);
  }

  /** The same, but about another part, or with null about the checkout. */
  public Context about(@Nullable Part other) {
    return new Context(
        amount,
        currency,
        warehouse,
        placedAt,
        holdExpiresAt,
        references,
        terms,
        packing,
        other,
        share);
  }

  /** As one of the order's warehouses tells it. The order's own has no number. */
  public Context inWarehouse(String name, @Nullable Integer number) {
    return new Context(
        amount, currency, name, placedAt, holdExpiresAt, references, terms, packing, part, number);
  }

  /**
   * The series in which a step numbers its events in this context. The order service has one for
   * the order, inventory one for each warehouse, and any other step one for each part.
   */
  public String seriesOf(String step) {
    if (step.equals(Route.INVENTORY)) {
      return share == null ? step : step + '.' + share;
    }
    return part == null || step.equals(Route.ORDER) ? step : step + '.' + part.number();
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
