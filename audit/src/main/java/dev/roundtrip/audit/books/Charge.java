package dev.roundtrip.audit.books;

import dev.roundtrip.audit.log.Position;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One charge, and what became of it. Amounts are in minor units.
 *
 * @param paymentId empty if no provider took the money
 * @param recordedAs the reference under which a person recorded it, if no provider took it
 * @param settled repaid by a person, outside the provider
 * @param disputed what is not repaid, and is in a dispute that is open or lost
 * @param refunding what parts of the order are about to give back
 * @param unpaid what parts of the order should give back, and nobody is paying
 * @param forReturns how much of {@code refunded} and {@code settled} was for returns
 * @param match the shipment, refund or settlement that accounts for it
 */
public record Charge(
    Instant time,
    String orderId,
    String paymentId,
    @Nullable String recordedAs,
    String currency,
    long amount,
    long refunded,
    long settled,
    long disputed,
    long refunding,
    long unpaid,
    long forReturns,
    Outcome outcome,
    Position position,
    @Nullable Match match) {

  /** What accounts for the money. */
  public enum Outcome {
    SHIPPED,
    REFUNDED,
    SETTLED,
    DISPUTED,
    /** Its order is still under way. */
    OPEN,
    /** Nothing does, or the events that would are missing. */
    UNMATCHED
  }

  /** An event that accounts for a charge, with its tracking code, refund id or reference. */
  public record Match(Instant time, String reference, Position position) {}
}
