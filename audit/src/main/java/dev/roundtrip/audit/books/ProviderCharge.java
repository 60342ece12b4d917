package dev.roundtrip.audit.books;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A charge as the payment provider lists it. Amounts are in ISO 4217 minor units.
 *
 * @param id the payment's, if the list has it, or else the provider's id for the charge
 * @param refunded absent if the list does not say
 * @param disputed in disputes that were not won. Absent if the list does not say
 * @param exact false if the amount may be what was authorised, of which less was captured
 */
public record ProviderCharge(
    String id,
    @Nullable String orderId,
    @Nullable Instant time,
    String currency,
    long amount,
    @Nullable Long refunded,
    @Nullable Long disputed,
    boolean exact) {
  /** Stripe has other ids for charges, which are in no event. */
  public boolean namesPayment() {
    return id.startsWith("pi_");
  }
}
