package dev.roundtrip.sandbox.stripe;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roundtrip.base.Json;
import dev.roundtrip.sandbox.core.Bank;
import dev.roundtrip.sandbox.core.BankEvent;
import dev.roundtrip.sandbox.core.Books;
import dev.roundtrip.sandbox.core.Card;
import dev.roundtrip.sandbox.core.Dispute;
import dev.roundtrip.sandbox.core.Payment;
import dev.roundtrip.sandbox.core.Payment.Capture;
import dev.roundtrip.sandbox.core.Payment.Status;
import dev.roundtrip.sandbox.core.Refund;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;

/** The bank's records as Stripe's objects. */
public final class StripeJson {
  private static final Duration TIME_FOR_EVIDENCE = Duration.ofDays(7);

  private final Bank bank;

  StripeJson(Bank bank) {
    this.bank = bank;
  }

  ObjectNode intent(Payment payment) {
    Status status = payment.status();
    boolean hasCard = status != Status.AWAITING_CARD && status != Status.DECLINED;
    ObjectNode intent =
        money("payment_intent", payment.id(), payment.amount(), payment, payment.metadata())
            .put("status", status(status))
            .put("client_secret", bank.secrets().of(payment.id()))
            .put("capture_method", payment.capture() == Capture.MANUAL ? "manual" : "automatic")
            .put("amount_capturable", status == Status.AUTHORISED ? payment.amount() : 0)
            .put("amount_received", payment.received())
            .put("cancellation_reason", status == Status.LAPSED ? "expired" : null)
            .put("payment_method", hasCard ? related("pm_", payment) : null)
            .put("latest_charge", hasCharge(payment) ? related("ch_", payment) : null);
    intent.putArray("payment_method_types").add("card");
    if (payment.offersKonbini()) {
      intent.withArray("payment_method_types").add("konbini");
    }
    intent.putNull("next_action");
    if (status == Status.CHALLENGED) {
      intent.putObject("next_action").put("type", "use_stripe_sdk");
    } else if (payment.hasVoucher()) {
      intent
          .putObject("next_action")
          .put("type", "konbini_display_details")
          .putObject("konbini_display_details")
          .put("expires_at", payment.voucherExpiresAt() / 1000)
          .putNull("hosted_voucher_url");
    }
    return intent.set(
        "last_payment_error", status == Status.DECLINED ? cardError(payment.card()) : null);
  }

  /** As {@code expand[]=latest_charge} shows it. */
  ObjectNode intentWithCharge(Payment payment) {
    ObjectNode intent = intent(payment);
    return hasCharge(payment) ? intent.set("latest_charge", charge(payment)) : intent;
  }

  private static boolean hasCharge(Payment payment) {
    return approved(payment)
        || payment.status() == Status.DECLINED
        || (payment.status() == Status.CANCELLED && payment.card().declineCode() != null);
  }

  private static boolean approved(Payment payment) {
    return payment.status() == Status.CHARGED || payment.authorisation() != null;
  }

  private ObjectNode charge(Payment payment) {
    ObjectNode charge =
        money("charge", related("ch_", payment), payment.amount(), payment, payment.metadata())
            .put("status", approved(payment) ? "succeeded" : "failed")
            .put("captured", payment.status() == Status.CHARGED)
            .put("amount_captured", payment.received())
            .put("amount_refunded", payment.received() - payment.unrefunded(bank.now()))
            .put("disputed", payment.dispute() != null)
            .put("payment_intent", payment.id());
    String method = payment.card().konbini() ? "konbini" : "card";
    ObjectNode details =
        charge.putObject("payment_method_details").put("type", method).putObject(method);
    if (payment.authorisation() != null) {
      details.put("capture_before", payment.captureBefore() / 1000);
    }
    return charge;
  }

  public static String status(Status status) {
    return switch (status) {
      case OPEN -> "requires_confirmation";
      case AWAITING_CARD, DECLINED -> "requires_payment_method";
      case CHALLENGED, VOUCHER, AT_TILL -> "requires_action";
      case AUTHORISED -> "requires_capture";
      case CHARGED -> "succeeded";
      case CANCELLED, LAPSED -> "canceled";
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

  static ObjectNode refund(Payment payment, String refundId, long now) {
    Refund refund =
        payment.refunds().stream()
            .filter(each -> each.id().equals(refundId))
            .findAny()
            .orElseThrow();
    Refund.Status status = refund.status(now);
    return money("refund", refund.id(), payment.amountOf(refund), payment, refund.metadata())
        .put("status", status.spelling())
        .put("failure_reason", status == Refund.Status.FAILED ? Refund.FAILURE_REASON : null)
        .put("payment_intent", payment.id())
        .put("charge", related("ch_", payment));
  }

  static ObjectNode dispute(Payment payment) {
    Dispute dispute = requireNonNull(payment.dispute());
    ObjectNode json =
        money("dispute", dispute.id(), dispute.amount(), payment, Map.of())
            .put("status", dispute.status().spelling())
            .put("reason", "fraudulent")
            .put("is_charge_refundable", !dispute.barsRefunds())
            .put("payment_intent", payment.id())
            .put("charge", related("ch_", payment));
    json.putObject("evidence_details")
        .put("due_by", Books.timeOf(dispute.id()) / 1000 + TIME_FOR_EVIDENCE.toSeconds());
    return json;
  }

  ObjectNode event(BankEvent event) {
    Payment payment = bank.paymentAt(event);
    ObjectNode json =
        object("event", event.id(), event.time()).put("type", event.what().spelling());
    json.putObject("data")
        .set(
            "object",
            switch (event.what()) {
              case ACTION_REQUIRED, ATTEMPT_FAILED, AUTHORISED, SUCCEEDED, CANCELLED ->
                  intent(payment);
              case REFUND_CREATED, REFUND_UPDATED, REFUND_FAILED ->
                  refund(payment, event.refundId(), event.time());
              case DISPUTE_CREATED, DISPUTE_CLOSED, FUNDS_WITHDRAWN, FUNDS_REINSTATED ->
                  dispute(payment);
            });
    return json;
  }

  private static ObjectNode money(
      String type, String id, long amount, Payment payment, Map<String, String> metadata) {
    ObjectNode money =
        object(type, id, Books.timeOf(id))
            .put("amount", amount)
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
