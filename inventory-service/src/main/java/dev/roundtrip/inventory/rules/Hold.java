package dev.roundtrip.inventory.rules;

import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Since;
import dev.roundtrip.schemas.Standing;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One order's claim on one warehouse's stock.
 *
 * @param lines one line for each tracked SKU: the units held, or those that the hold ended with
 * @param sequence of the warehouse's last event for the order
 * @param shares the order's other warehouses, if this is its own and it has any
 * @param lastPart the sequence on orders of the last event about a part that moved units here
 * @param missing the held units that the shelf does not have, as last reported
 */
public record Hold(
    String orderId,
    Phase phase,
    List<Line> lines,
    int sequence,
    Route route,
    Context context,
    @Since(Part.FORMAT) @Nullable Shares shares,
    @Since(Part.FORMAT) @Nullable Integer lastPart,
    @Since(Part.FORMAT) @Nullable List<Line> missing) {
  /** CONFIRMING, then CONFIRMED and HANDED_OVER; CLOSED from any but the last, for good. */
  public enum Phase {
    CONFIRMING(Standing.DONE),
    CONFIRMED(Standing.DONE),
    HANDED_OVER(Standing.DONE),
    CLOSED(Standing.CLOSED),
    /** Before CONFIRMING, while the shares reserve. Its lines are only wanted. */
    @Since(Part.FORMAT)
    GATHERING(Standing.WORKING),
    /**
     * After CONFIRMED, once a parcel has left. Its lines are what is left, which may be nothing.
     */
    @Since(Part.FORMAT)
    LEAVING(Standing.DONE);

    final Standing standing;

    Phase(Standing standing) {
      this.standing = standing;
    }

    boolean holds() {
      return this == CONFIRMING || this == CONFIRMED || this == LEAVING;
    }
  }

  /** In one warehouse, with no part and no shortage. */
  public Hold(
      String orderId, Phase phase, List<Line> lines, int sequence, Route route, Context context) {
    this(orderId, phase, lines, sequence, route, context, null, null, null);
  }

  /** Names the hold of an order in the context's warehouse. No id holds a tab. */
  public static String key(String orderId, Context context) {
    return context.share() == null ? orderId : orderId + '\t' + context.share();
  }

  public String key() {
    return key(orderId, context);
  }

  /** The units that it keeps off sale now. */
  public List<Line> held() {
    return phase.holds() ? lines : List.of();
  }

  /** A share has no expiry, and a hold that waits for its shares has been decided already. */
  public Optional<Instant> expiresAt() {
    return phase == Phase.CONFIRMING && (shares == null || shares.round() == null)
        ? Optional.ofNullable(context.holdExpiresAt())
        : Optional.empty();
  }

  /** Whether it can still be released. */
  boolean open() {
    return phase.holds() || phase == Phase.GATHERING;
  }

  String lastEventId() {
    return Event.id(orderId, context.seriesOf(Route.INVENTORY), sequence);
  }

  /** As it is after one more event. */
  Hold next(Phase to, List<Line> left) {
    return new Hold(orderId, to, left, sequence + 1, route, context, shares, lastPart, missing);
  }

  Hold in(Context other) {
    return new Hold(orderId, phase, lines, sequence, route, other, shares, lastPart, missing);
  }

  Hold with(@Nullable Shares others) {
    return new Hold(orderId, phase, lines, sequence, route, context, others, lastPart, missing);
  }

  Hold afterPart(int heard) {
    return new Hold(orderId, phase, lines, sequence, route, context, shares, heard, missing);
  }

  Hold lacking(@Nullable List<Line> units) {
    return new Hold(orderId, phase, lines, sequence, route, context, shares, lastPart, units);
  }
}
