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
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An order as a picture: a lane for each service, and for each event an arrow from its cause. */
public record Lanes(List<String> names, List<Stretch> stretches) {
  private static final Set<String> FAILURES =
      Set.of(
          "ReservationFailed",
          "PaymentFailed",
          "ShippingFailed",
          "StepFailed",
          "OrderFailed",
          "ChangeFailed",
          "CancelRefused",
          "ParcelCheckFailed",
          "FoundRefundFailed",
          "DisputeLost");

  /** Which of the order's references each event is the source of. */
  private static final Map<String, String> REFERENCES =
      Map.of(
          "Reserved",
          Context.RESERVATION_ID,
          "ChargeStarted",
          Context.PAYMENT_ID,
          "PaymentAwaited",
          Context.PAYMENT_ID,
          "ShipmentStarted",
          Context.SHIPMENT_ID,
          "ShipmentArranged",
          Context.TRACKING_CODE);

  /**
   * Events that follow each other on the checkout's way out, on its way back, or in one part.
   *
   * @param way {@code out}, {@code return} or {@code part}
   */
  public record Stretch(String way, @Nullable String part, List<Move> moves) {}

  /**
   * One event, in lane {@code to}, caused by one in lane {@code from}.
   *
   * @param name what the page calls it, after {@code event.} in the words
   */
  public record Move(
      EventView event, String name, int from, int to, Tone tone, @Nullable String reference) {
    /** What a person wrote, without the English label that the API gives a refund's reason. */
    public String note() {
      String note = Objects.toString(event.note(), "");
      return event.type().equals("RefundRequested") ? note.replaceFirst("^reason(: )?", "") : note;
    }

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
    List<Stretch> stretches = new ArrayList<>();
    boolean unwinding = false;
    for (EventView event : events) {
      int lane = names.indexOf(event.step());
      laneOfEvent.put(event.id(), lane);
      unwinding |= event.signal() == EventSignal.GAVE_UP;
      // What a person asks for has no cause in another lane.
      int from = event.by() != null ? lane : laneOfEvent.getOrDefault(event.causeId(), lane);
      String reference =
          Optional.ofNullable(REFERENCES.get(event.type()))
              .filter(name -> event.part() == null && isOnlyOfItsType(event, events))
              .map(order.references()::get)
              .orElse(event.refundId());
      // Payment says the same when it only stops because the order has ended elsewhere.
      boolean calledOff =
          event.type().equals("PaymentFailed") && !Route.PAYMENT.equals(order.failedStep());
      stretchFor(
              stretches, event.part() != null ? "part" : unwinding ? "return" : "out", event.part())
          .moves()
          .add(
              calledOff
                  ? new Move(event, "PaymentCalledOff", from, lane, Tone.UNDO, reference)
                  : new Move(event, event.type(), from, lane, toneOf(event), reference));
    }
    return new Lanes(names, stretches);
  }

  /** The last stretch if the event goes on with it, or else a new one. */
  /** Each warehouse reserves for itself, and the order keeps only one of their references. */
  private static boolean isOnlyOfItsType(EventView event, List<EventView> events) {
    return events.stream()
            .filter(other -> other.part() == null && other.type().equals(event.type()))
            .count()
        == 1;
  }

  private static Stretch stretchFor(List<Stretch> stretches, String way, @Nullable String part) {
    Stretch last = stretches.isEmpty() ? null : stretches.get(stretches.size() - 1);
    if (last == null || !last.way().equals(way) || !Objects.equals(last.part(), part)) {
      last = new Stretch(way, part, new ArrayList<>());
      stretches.add(last);
    }
    return last;
  }

  private static Tone toneOf(EventView event) {
    if (FAILURES.contains(event.type())) {
      return Tone.BAD;
    }
    if (event.signal() == EventSignal.DONE) {
      return Tone.GOOD;
    }
    return event.standing() == StepStanding.CLOSED
            && (event.signal() == EventSignal.GAVE_UP || event.part() != null)
        ? Tone.UNDO
        : Tone.of(event.standing());
  }
}
