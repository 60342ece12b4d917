package dev.roundtrip.audit.books;

import static dev.roundtrip.audit.books.Finding.Kind.IMPOSSIBLE_SEQUENCE;
import static java.util.Map.entry;

import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Signal;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** What cannot happen to an order, whichever service says that it did. */
final class Sequences {
  /** Each of these needs one of the listed events before it. */
  private static final Map<String, List<String>> NEEDS =
      Map.of(
          "Reserved", List.of("OrderPlaced"),
          "Confirmed", List.of("ShipmentArranged", "NothingToShip"),
          "Released", List.of("Reserved"),
          "HandedOver", List.of("Confirmed"),
          "Refunded", List.of("Charged", "LateChargeFound"),
          "ShipmentCancelled", List.of("ShipmentArranged", "LateLabelFound"),
          "OrderCompleted", List.of("Confirmed"),
          "Dispatched", List.of("Confirmed"),
          "AuthorisationReleased", List.of("Authorised"),
          "NoLongerDue", List.of("PaymentDue"));

  /** None of these may come after one of the listed events. */
  private static final Map<String, List<String>> BARRED_BY =
      Map.ofEntries(
          entry("Authorised", List.of("Authorised", "Charged")),
          entry("Charged", List.of("AuthorisationReleased", "NoLongerDue")),
          entry("OrderPlaced", List.of("OrderPlaced")),
          entry("Reserved", List.of("Reserved")),
          entry("ReservationFailed", List.of("Reserved")),
          entry("Confirmed", List.of("Confirmed", "Released")),
          entry("Released", List.of("Released", "HandedOver")),
          entry("HandedOver", List.of("HandedOver", "Released")),
          entry("ShipmentArranged", List.of("ShipmentArranged")),
          entry("OrderCompleted", List.of("OrderCompleted", "OrderFailed", "OrderCancelled")),
          entry("OrderFailed", List.of("OrderFailed", "OrderCancelled", "Dispatched")),
          entry("OrderCancelled", List.of("OrderFailed", "OrderCancelled", "Dispatched")));

  private Sequences() {}

  static void check(EventChain chain, Consumer<Finding> findings) {
    Set<String> types = new HashSet<>();
    Set<String> done = new HashSet<>();
    Set<String> gaveUp = new HashSet<>();
    for (AuditedEvent entry : chain.entries()) {
      Event event = entry.event();
      Consumer<String> impossible =
          why -> findings.accept(entry.shows(IMPOSSIBLE_SEQUENCE, event.type() + " " + why + "."));
      List<String> needs = NEEDS.get(event.type());
      if (needs != null && Collections.disjoint(types, needs)) {
        impossible.accept("has no " + String.join(" or ", needs) + " before it");
      }
      for (String bar : BARRED_BY.getOrDefault(event.type(), List.of())) {
        if (types.contains(bar)) {
          impossible.accept("comes after " + bar);
        }
      }
      if (event.signal() == Signal.DONE) {
        List<String> route = event.route().steps();
        int place = route.indexOf(event.step());
        if (gaveUp.contains(event.step())) {
          impossible.accept("comes after " + event.step() + " gave up");
        } else if (place > 0 && !done.contains(route.get(place - 1))) {
          impossible.accept("comes before " + route.get(place - 1) + " is done");
        }
        done.add(event.step());
      } else if (event.signal() == Signal.GAVE_UP) {
        gaveUp.add(event.step());
      }
      types.add(event.type());
    }
  }
}
