package dev.roundtrip.audit.books;

import dev.roundtrip.audit.log.Position;
import java.time.Instant;
import java.util.List;

/**
 * Where one order stands. Amounts are in minor units.
 *
 * @param status as the order's view names it, or UNKNOWN if one of its events is missing
 * @param waiting what its buyer has yet to pay before it goes on
 * @param authorised held on a card, and neither captured nor released
 * @param due to be paid on delivery
 * @param disputed in disputes that are open or lost
 * @param owed what refunds, cancelled lines and received returns are still to give back
 * @param returnedUnits in returns that were received, whether restocked or not
 * @param waitingOn the steps that still have work to do
 * @param position of the last event
 */
public record OrderState(
    String orderId,
    Instant placedAt,
    String status,
    String currency,
    long amount,
    long charged,
    long repaid,
    long waiting,
    long authorised,
    long due,
    long disputed,
    long owed,
    long cancelledUnits,
    long returnedUnits,
    long restockedUnits,
    List<String> waitingOn,
    String lastEvent,
    Instant updatedAt,
    Position position) {
  public boolean open() {
    return !waitingOn.isEmpty();
  }
}
