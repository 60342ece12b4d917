package dev.roundtrip.sandbox.core;

import dev.roundtrip.schemas.Since;
import org.jspecify.annotations.Nullable;

/** How a test payment method behaves. The books keep this, and never the method itself. */
public enum Card {
  GOOD(null, null, null),
  /** The buyer never gives the bank details that a refund needs. */
  @Since(2)
  KONBINI_FAILING_REFUND("konbini_refundFail", "payment_intent_action_required", "action_required"),
  @Since(2)
  KONBINI("konbini", "payment_intent_action_required", "action_required"),
  PENDING_REFUND("pendingRefund", null, null),
  FAILING_REFUND("refundFail", null, null),
  DISPUTED("createDispute", null, null),
  /** Charged, but over HTTP the answer is a 500. */
  SERVER_ERROR("serverError", null, null),
  CHALLENGED("authenticationRequired", "authentication_required", "authentication_required"),
  NO_FUNDS("chargeDeclinedInsufficientFunds", "card_declined", "insufficient_funds"),
  LOST("chargeDeclinedLostCard", "card_declined", "lost_card"),
  STOLEN("chargeDeclinedStolenCard", "card_declined", "stolen_card"),
  EXPIRED("chargeDeclinedExpiredCard", "expired_card", "expired_card"),
  WRONG_CVC("chargeDeclinedIncorrectCvc", "incorrect_cvc", "incorrect_cvc"),
  PROCESSING_ERROR("chargeDeclinedProcessingError", "processing_error", "processing_error"),
  DECLINED("chargeDeclined", "card_declined", "generic_decline"),
  @Since(2)
  FAILED_CHALLENGE(null, "payment_intent_authentication_failure", "authentication_failure"),
  @Since(2)
  EXPIRED_VOUCHER(null, "payment_intent_payment_attempt_expired", "payment_attempt_expired");

  private final @Nullable String marker;
  private final @Nullable String errorCode;
  private final @Nullable String declineCode;

  Card(@Nullable String marker, @Nullable String errorCode, @Nullable String declineCode) {
    this.marker = marker;
    this.errorCode = errorCode;
    this.declineCode = declineCode;
  }

  /** The first card whose marker is in the name, as in {@code pm_card_visa_chargeDeclined}. */
  public static Card of(String paymentMethod) {
    for (Card card : values()) {
      if (card.marker != null && paymentMethod.contains(card.marker)) {
        return card;
      }
    }
    return GOOD;
  }

  public boolean konbini() {
    return this == KONBINI || this == KONBINI_FAILING_REFUND;
  }

  /** The kind of decline, if this card is declined. */
  public @Nullable String errorCode() {
    return errorCode;
  }

  /** The issuer's reason, if this card is declined. */
  public @Nullable String declineCode() {
    return declineCode;
  }
}
