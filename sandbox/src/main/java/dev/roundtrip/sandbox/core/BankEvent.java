package dev.roundtrip.sandbox.core;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.schemas.Since;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * Something that happened to a payment. Ids sort by {@code time}.
 *
 * @param refundId empty unless it is about a refund
 * @param type absent in format 1, which had only failed refunds
 * @param payment as it was then; absent in format 1
 */
public record BankEvent(
    String id,
    long time,
    String paymentId,
    String refundId,
    @Since(2) @Nullable EventType type,
    @Since(2) @Nullable Payment payment) {
  static final String ID_PREFIX = "evt_";

  /** What happened, with Stripe's name for it. */
  public enum EventType {
    ACTION_REQUIRED("payment_intent.requires_action"),
    ATTEMPT_FAILED("payment_intent.payment_failed"),
    AUTHORISED("payment_intent.amount_capturable_updated"),
    SUCCEEDED("payment_intent.succeeded"),
    CANCELLED("payment_intent.canceled"),
    REFUND_CREATED("refund.created"),
    REFUND_UPDATED("refund.updated"),
    REFUND_FAILED("refund.failed"),
    DISPUTE_CREATED("charge.dispute.created"),
    DISPUTE_CLOSED("charge.dispute.closed"),
    FUNDS_WITHDRAWN("charge.dispute.funds_withdrawn"),
    FUNDS_REINSTATED("charge.dispute.funds_reinstated");

    private final String spelling;

    EventType(String spelling) {
      this.spelling = spelling;
    }

    public String spelling() {
      return spelling;
    }
  }

  /** {@code unique} is another id of the books, whose digits tell events of one time apart. */
  static BankEvent of(EventType type, long time, String unique, Payment payment, String refundId) {
    String id = firstIdAt(time) + unique.substring(unique.indexOf('_') + 1);
    return new BankEvent(id, time, payment.id(), refundId, type, payment);
  }

  /** It sorts before every event of this time, and after every earlier one. */
  public static String firstIdAt(long time) {
    return ID_PREFIX + HexFormat.of().toHexDigits(time);
  }

  public EventType what() {
    return requireNonNullElse(type, EventType.REFUND_FAILED);
  }
}
