package dev.roundtrip.audit.books;

import static dev.roundtrip.audit.books.Finding.Kind.IMPOSSIBLE_SEQUENCE;
import static java.util.Map.entry;

import dev.roundtrip.audit.words.Phrase;
import dev.roundtrip.avro.Charged;
import dev.roundtrip.avro.ParcelDispatched;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Signal;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** What cannot happen in an order's checkout, whichever service says that it did. */
final class Sequences {
  /** Each of these needs one of the listed events before it. */
  private static final Map<String, List<String>> NEEDS =
      Map.of(
          "Reserved", List.of("OrderPlaced"),
          "Confirmed", List.of("ShipmentArranged", "NothingToShip", "LabelLeftToPacking"),
          "Released", List.of("Reserved"),
          "HandedOver", List.of("Confirmed"),
          "Refunded", List.of("Charged", "LateChargeFound"),
          "ShipmentCancelled", List.of("ShipmentArranged", "LateLabelFound", "LabelLeftToPacking"),
          "OrderCompleted", List.of("Confirmed"),
          "Dispatched", List.of("Confirmed"),
          "AuthorisationReleased", List.of("Authorised"),
          "NoLongerDue", List.of("PaymentDue"));

  private static final List<String> ENDS =
      List.of("OrderFailed", "OrderCancelled", "Dispatched", "ParcelDispatched");

  /** In a share, each of these needs the listed event of the same share. */
  private static final Map<String, List<String>> SHARE_NEEDS =
      Map.of(
          "Confirmed",
          List.of("Reserved"),
          "Released",
          List.of("Reserved"),
          "HandedOver",
          List.of("Confirmed"));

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
          entry("OrderFailed", ENDS),
          entry("OrderCancelled", ENDS));

  private Sequences() {}

  static void check(EventChain chain, Consumer<Finding> findings) {
    Set<String> ofCheckout = new HashSet<>();
    Map<Integer, Set<String>> ofShares = new HashMap<>();
    Set<String> done = new HashSet<>();
    Set<String> gaveUp = new HashSet<>();
    for (AuditedEvent entry : chain.entries()) {
      Event event = entry.event();
      if (event.part() != null) {
        if (event.is(ParcelDispatched.class)) {
          ofCheckout.add(event.type());
        }
        continue;
      }
      Integer share = event.context().share();
      Set<String> types =
          share == null ? ofCheckout : ofShares.computeIfAbsent(share, first -> new HashSet<>());
      Consumer<Phrase> impossible =
          why ->
              findings.accept(
                  entry.shows(IMPOSSIBLE_SEQUENCE, Phrase.of("impossible", event.type(), why)));
      List<String> needs = (share == null ? NEEDS : SHARE_NEEDS).get(event.type());
      if (needs != null && Collections.disjoint(types, needs)) {
        impossible.accept(Phrase.of("hasNo", Phrase.anyOf(needs)));
      }
      for (String bar : BARRED_BY.getOrDefault(event.type(), List.of())) {
        if (types.contains(bar) && !capturesNothing(event)) {
          impossible.accept(Phrase.of("comesAfter", bar));
        }
      }
      if (event.signal() == Signal.DONE) {
        List<String> route = event.route().steps();
        int place = route.indexOf(event.step());
        if (gaveUp.contains(event.step())) {
          impossible.accept(Phrase.of("afterGivingUp", event.step()));
        } else if (place > 0 && !done.contains(route.get(place - 1))) {
          impossible.accept(Phrase.of("tooEarly", route.get(place - 1)));
        }
        done.add(event.step());
      } else if (event.signal() == Signal.GAVE_UP) {
        gaveUp.add(event.step());
      }
      types.add(event.type());
    }
  }

  /** When reductions leave nothing to capture, the authorisation is released instead. */
  private static boolean capturesNothing(Event event) {
    return event.body() instanceof Charged charged && charged.getAmount() == 0;
  }
}
