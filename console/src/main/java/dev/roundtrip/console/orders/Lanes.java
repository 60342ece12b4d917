package dev.roundtrip.console.orders;

import dev.roundtrip.api.orders.EventSignal;
import dev.roundtrip.api.orders.EventView;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.StepStanding;
import dev.roundtrip.console.words.Tone;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Route;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An order as a picture: a lane for each service, and for each event an arrow from its cause. */
public record Lanes(List<String> names, List<Move> out, List<Move> back) {
  private static final Set<String> FAILURES =
      Set.of("ReservationFailed", "PaymentFailed", "ShippingFailed", "StepFailed", "OrderFailed");

  /** Which of the order's references each event is the source of. */
  private static final Map<String, String> REFERENCES =
      Map.of(
          "Reserved",
          Context.RESERVATION_ID,
          "ChargeStarted",
          Context.PAYMENT_ID,
          "PaymentAwaited",
          Context.PAYMENT_ID,
          "Refunded",
          Context.REFUND_ID,
          "ShipmentStarted",
          Context.SHIPMENT_ID,
          "ShipmentArranged",
          Context.TRACKING_CODE);

  /**
   * One event, in lane {@code to}, caused by one in lane {@code from}.
   *
   * @param name what the page calls it, after {@code event.} in the words
   */
  public record Move(
      EventView event, String name, int from, int to, Tone tone, @Nullable String reference) {
    /** The part of the arrow that crosses a lane, as classes of the style sheet. */
    public String arrowIn(int lane) {
      if (from == to || lane < Math.min(from, to) || lane > Math.max(from, to)) {
        return "";
      }
      return (lane == from ? "tail" : lane == to ? "point" : "shaft")
          + (from < to ? " rightward" : " leftward");
    }
  }

  static Lanes of(OrderView order, List<EventView> events) {
    List<String> names =
        Stream.of(
                List.of(Route.ORDER), order.route(), events.stream().map(EventView::step).toList())
            .flatMap(List::stream)
            .distinct()
            .toList();
    Map<String, Integer> laneOfEvent = new HashMap<>();
    List<Move> out = new ArrayList<>();
    List<Move> back = new ArrayList<>();
    for (EventView event : events) {
      int lane = names.indexOf(event.step());
      laneOfEvent.put(event.id(), lane);
      boolean unwinding = !back.isEmpty() || event.signal() == EventSignal.GAVE_UP;
      // What a person asks for has no cause in another lane.
      int from = event.by() != null ? lane : laneOfEvent.getOrDefault(event.causeId(), lane);
      String reference =
          Optional.ofNullable(REFERENCES.get(event.type()))
              .map(order.references()::get)
              .orElse(null);
      // Payment says the same when it only stops because the order has ended elsewhere.
      boolean calledOff =
          event.type().equals("PaymentFailed") && !Route.PAYMENT.equals(order.failedStep());
      (unwinding ? back : out)
          .add(
              calledOff
                  ? new Move(event, "PaymentCalledOff", from, lane, Tone.UNDO, reference)
                  : new Move(event, event.type(), from, lane, toneOf(event), reference));
    }
    return new Lanes(names, out, back);
  }

  private static Tone toneOf(EventView event) {
    if (FAILURES.contains(event.type())) {
      return Tone.BAD;
    }
    if (event.signal() == EventSignal.DONE) {
      return Tone.GOOD;
    }
    return event.standing() == StepStanding.CLOSED && event.signal() == EventSignal.GAVE_UP
        ? Tone.UNDO
        : Tone.of(event.standing());
  }
}
