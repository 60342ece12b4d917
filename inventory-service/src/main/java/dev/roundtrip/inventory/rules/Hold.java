package dev.roundtrip.inventory.rules;

import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Standing;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * One order's claim on stock.
 *
 * @param lines the units held: one line for each tracked SKU
 * @param sequence of inventory's last event for the order
 */
public record Hold(
    String orderId, Phase phase, List<Line> lines, int sequence, Route route, Context context) {
  /** CONFIRMING, then CONFIRMED and HANDED_OVER; CLOSED from either of the first two, for good. */
  public enum Phase {
    CONFIRMING(Standing.DONE),
    CONFIRMED(Standing.DONE),
    HANDED_OVER(Standing.DONE),
    CLOSED(Standing.CLOSED);

    final Standing standing;

    Phase(Standing standing) {
      this.standing = standing;
    }
  }

  public Optional<Instant> expiresAt() {
    return phase == Phase.CONFIRMING
        ? Optional.ofNullable(context.holdExpiresAt())
        : Optional.empty();
  }
}
