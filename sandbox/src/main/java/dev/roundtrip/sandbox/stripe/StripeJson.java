package dev.roundtrip.sandbox.stripe;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roundtrip.base.Json;
import dev.roundtrip.sandbox.core.Bank.RefundFailure;
import dev.roundtrip.sandbox.core.Books;
import dev.roundtrip.sandbox.core.Card;
import dev.roundtrip.sandbox.core.Payment;
import dev.roundtrip.sandbox.core.Payment.Status;
import dev.roundtrip.sandbox.core.Refund;
import java.util.Locale;
import java.util.Map;

/** The bank's records as Stripe's objects. */
final class StripeJson {
  static final String REFUND_FAILED = "refund.failed";

  private StripeJson() {}

  static ObjectNode intent(Payment payment) {
    Status status = payment.status();
    boolean hasCard = status != Status.AWAITING_CARD && status != Status.DECLINED;
    boolean tried =
        status == Status.CHARGED
            || status == Status.DECLINED
            || (status == Status.CANCELLED && payment.card().declineCode() != null);
    ObjectNode intent =
        money("payment_intent", payment.id(), payment, payment.metadata())
            .put("status", status(status))
            .put("amount_received", status == Status.CHARGED ? payment.amount() : 0)
            .put("payment_method", hasCard ? related("pm_", payment) : null)
            .put("latest_charge", tried ? related("ch_", payment) : null);
    return intent.set(
        "last_payment_error", status == Status.DECLINED ? cardError(payment.card()) : null);
  }

  private static String status(Status status) {
    return switch (status) {
      case OPEN -> "requires_confirmation";
      case AWAITING_CARD, DECLINED -> "requires_payment_method";
      case CHALLENGED -> "requires_action";
      case CHARGED -> "succeeded";
      case CANCELLED -> "canceled";
    };
  }

  static ObjectNode cardError(Card card) {
    return Json.MAPPER
        .createObjectNode()
        .put("type", "card_error")
        .put("code", card.errorCode())
        .put("decline_code", card.declineCode())
        .put("message", "The card was declined.");
  }

  static ObjectNode refund(Payment payment, Refund refund, long now) {
    Refund.Status status = refund.status(now);
    return money("refund", refund.id(), payment, refund.metadata())
        .put("status", status.spelling())
        .put("failure_reason", status == Refund.Status.FAILED ? Refund.FAILURE_REASON : null)
        .put("payment_intent", payment.id())
        .put("charge", related("ch_", payment));
  }

  static ObjectNode event(RefundFailure failure, ObjectNode refund) {
    ObjectNode event = object("event", failure.id(), failure.time()).put("type", REFUND_FAILED);
    event.putObject("data").set("object", refund);
    return event;
  }

  private static ObjectNode money(
      String type, String id, Payment payment, Map<String, String> metadata) {
    ObjectNode money =
        object(type, id, Books.timeOf(id))
            .put("amount", payment.amount())
            .put("currency", payment.currency().toLowerCase(Locale.ROOT));
    metadata.forEach(money.putObject("metadata")::put);
    return money;
  }

  private static ObjectNode object(String type, String id, long createdMs) {
    return Json.MAPPER
        .createObjectNode()
        .put("id", id)
        .put("object", type)
        .put("created", createdMs / 1000)
        .put("livemode", false);
  }

  private static String related(String prefix, Payment payment) {
    return prefix + payment.id().substring(Payment.ID_PREFIX.length());
  }
}
