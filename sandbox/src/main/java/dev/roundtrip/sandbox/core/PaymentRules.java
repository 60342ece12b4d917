package dev.roundtrip.sandbox.core;

import static dev.roundtrip.sandbox.core.Refund.Status.FAILED;
import static dev.roundtrip.sandbox.core.Refund.Status.PENDING;
import static dev.roundtrip.sandbox.core.Refund.Status.REQUIRES_ACTION;
import static dev.roundtrip.sandbox.core.Refund.Status.SUCCEEDED;
import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.sandbox.core.Payment.Authorisation;
import dev.roundtrip.sandbox.core.Payment.Capture;
import dev.roundtrip.sandbox.core.Payment.Status;
import dev.roundtrip.sandbox.core.Payment.Terms;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What each request makes of a payment. One that cannot be met is a {@link ProviderRefusal}. */
public final class PaymentRules {
  public static final Duration USUAL_VOUCHER_TIME = Duration.ofDays(3);

  private static final int MAX_FAILURES = 10;
  private static final Duration AUTHORISATION_LASTS = Duration.ofDays(7);
  private static final Duration REFUND_SETTLES_IN = Duration.ofSeconds(3);
  private static final Duration BANK_DETAILS_AWAITED = Duration.ofDays(45);

  private PaymentRules() {}

  /** With nobody there to act, a challenge or a voucher is a decline. */
  static Payment confirm(Payment payment, Card card, boolean buyerPresent, long now) {
    require(
        payment.terms() != null || payment.status() != Status.DECLINED,
        "This payment was for one card, which was declined.");
    require(
        !payment.ended()
            && payment.status() != Status.AUTHORISED
            && payment.status() != Status.AT_TILL,
        "This payment has been made or cancelled, or is being made at a till.");
    if (buyerPresent && card.konbini()) {
      if (!payment.offersKonbini() || now >= payment.voucherExpiresAt()) {
        throw new ProviderRefusal(
            "payment_intent_incompatible_payment_method",
            "Konbini is not offered for this payment, or no longer. Use a card.");
      }
      return payment.with(card, Status.VOUCHER);
    }
    if (buyerPresent && card == Card.CHALLENGED) {
      return payment.with(card, Status.CHALLENGED);
    }
    return card.declineCode() == null ? approve(payment, card, now) : decline(payment, card);
  }

  static Payment offerKonbini(Payment payment, long now) {
    return payment.offersKonbini()
        ? payment
        : payment.with(new Terms(payment.capture(), now + USUAL_VOUCHER_TIME.toMillis()));
  }

  static Payment complete(Payment payment, long now) {
    requireAction(payment);
    return payment.hasVoucher()
        ? payment.with(payment.card(), Status.CHARGED)
        : approve(payment, Card.GOOD, now);
  }

  static Payment fail(Payment payment) {
    requireAction(payment);
    return decline(payment, payment.hasVoucher() ? Card.EXPIRED_VOUCHER : Card.FAILED_CHALLENGE);
  }

  static Payment goToTill(Payment payment) {
    require(payment.hasVoucher(), "This payment has no voucher that can be paid.");
    return payment.with(payment.card(), Status.AT_TILL);
  }

  private static Payment approve(Payment payment, Card card, long now) {
    return payment.capture() == Capture.AUTOMATIC
        ? payment.with(card, Status.CHARGED)
        : payment
            .with(card, Status.AUTHORISED)
            .with(new Authorisation(now + AUTHORISATION_LASTS.toMillis(), 0));
  }

  private static Payment decline(Payment payment, Card card) {
    if (payment.terms() == null) {
      return payment.with(card, Status.DECLINED);
    }
    int failures = requireNonNullElse(payment.failures(), 0) + 1;
    return payment
        .withFailures(failures)
        .with(card, failures < MAX_FAILURES ? Status.DECLINED : Status.CANCELLED);
  }

  /** Takes the amount, or with null everything, and frees the rest. */
  static Payment capture(Payment payment, @Nullable Long amount) {
    require(payment.status() == Status.AUTHORISED, "This payment has no open authorisation.");
    return payment
        .with(payment.card(), Status.CHARGED)
        .with(new Authorisation(payment.captureBefore(), atMost(payment.amount(), amount)));
  }

  static Payment cancel(Payment payment) {
    require(!payment.ended(), "This payment has been made or cancelled.");
    require(payment.status() != Status.AT_TILL, "The buyer is paying at a till.");
    // Only a card that was declined shows on a cancelled payment.
    boolean waiting = payment.status() == Status.CHALLENGED || payment.hasVoucher();
    return payment.with(waiting ? Card.GOOD : payment.card(), Status.CANCELLED);
  }

  /** Refunds the amount, or with null all that is left. */
  static Payment refund(
      Payment payment, String id, @Nullable Long amount, Map<String, String> metadata, long now) {
    requireCharge(payment);
    if (payment.card() == Card.DISPUTED
        || (payment.dispute() != null && payment.dispute().barsRefunds())) {
      throw new ProviderRefusal("charge_disputed", "This payment is disputed.");
    }
    if (payment.unrefunded(now) == 0) {
      throw new ProviderRefusal(
          "charge_already_refunded", "This payment has been refunded in full.");
    }
    long sum = atMost(payment.unrefunded(now), amount);
    long soon = now + REFUND_SETTLES_IN.toMillis();
    return payment.with(
        switch (payment.card()) {
          case PENDING_REFUND -> new Refund(id, metadata, PENDING, SUCCEEDED, soon, sum);
          case FAILING_REFUND -> new Refund(id, metadata, SUCCEEDED, FAILED, soon, sum);
          case KONBINI -> new Refund(id, metadata, REQUIRES_ACTION, SUCCEEDED, soon, sum);
          case KONBINI_FAILING_REFUND ->
              new Refund(
                  id,
                  metadata,
                  REQUIRES_ACTION,
                  FAILED,
                  now + BANK_DETAILS_AWAITED.toMillis(),
                  sum);
          default -> new Refund(id, metadata, SUCCEEDED, SUCCEEDED, soon, sum);
        });
  }

  /** Disputes the amount, or with null all that was taken. */
  static Payment dispute(Payment payment, String id, @Nullable Long amount) {
    requireCharge(payment);
    require(!payment.card().konbini(), "A konbini payment cannot be disputed.");
    require(payment.dispute() == null, "This payment has been disputed already.");
    return payment.with(
        new Dispute(id, atMost(payment.received(), amount), Dispute.Status.NEEDS_RESPONSE));
  }

  static Payment decideDispute(Payment payment, Dispute.Status verdict) {
    Dispute dispute = payment.dispute();
    if (dispute == null || dispute.status() == Dispute.Status.WON) {
      throw new ProviderRefusal(
          ProviderRefusal.WRONG_STATE, "This payment has no dispute to decide.");
    }
    return payment.with(new Dispute(dispute.id(), dispute.amount(), verdict));
  }

  private static long atMost(long ceiling, @Nullable Long amount) {
    if (amount != null && amount > ceiling) {
      throw new ProviderRefusal("amount_too_large", "The amount can be at most " + ceiling + ".");
    }
    return requireNonNullElse(amount, ceiling);
  }

  private static void requireAction(Payment payment) {
    require(
        payment.status() == Status.CHALLENGED || payment.hasVoucher(),
        "This payment has no challenge or voucher that waits for the buyer.");
  }

  private static void requireCharge(Payment payment) {
    require(payment.status() == Status.CHARGED, "This payment has taken no money.");
  }

  private static void require(boolean inState, String otherwise) {
    if (!inState) {
      throw new ProviderRefusal(ProviderRefusal.WRONG_STATE, otherwise);
    }
  }
}
