package dev.roundtrip.audit.books;

import static dev.roundtrip.audit.books.Finding.Kind.EXCESS_REFUND;
import static dev.roundtrip.audit.books.Finding.Kind.IMPOSSIBLE_SEQUENCE;
import static dev.roundtrip.audit.books.Finding.Kind.SHIPMENT_WITHOUT_PAYMENT;
import static dev.roundtrip.audit.books.Finding.Kind.SHORT_REFUND;
import static java.util.Map.entry;

import dev.roundtrip.audit.words.Phrase;
import dev.roundtrip.avro.Confirmed;
import dev.roundtrip.avro.LabelRequested;
import dev.roundtrip.avro.NothingToRefund;
import dev.roundtrip.avro.RefundSettled;
import dev.roundtrip.avro.ShipmentArranged;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Standing;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What must hold for one part of an order. Two series have no order between them unless one names
 * the other as its cause, so a check across series asks only whether an event is there at all.
 */
final class PartChecks {
  private static final Set<String> BEGINNINGS =
      Set.of(
          "ParcelPacked",
          "RefundRequested",
          "LinesCancelRequested",
          "AddressChangeRequested",
          "ReturnAnnounced");

  /** What the checkout's purchase stands for in parcel 1. */
  private static final List<String> BOUGHT =
      List.of("ParcelPacked", "LabelRequested", "ShipmentArranged");

  private static final List<String> PACKED = List.of("ParcelPacked", "ReturnAnnounced");
  private static final List<String> LABELLED = List.of("ShipmentArranged", "LateLabelFound");
  private static final List<String> CHANGE_ENDS =
      List.of("LinesCancelled", "AddressChanged", "ChangeFailed");
  private static final List<String> RETURN_ENDS = List.of("ReturnReceived", "ReturnCancelled");

  /** Each of these needs one of the listed events in its part. */
  private static final Map<String, List<String>> NEEDS =
      Map.ofEntries(
          entry("LabelRequested", PACKED),
          entry("VoidRequested", PACKED),
          entry("ParcelCheckRequested", LABELLED),
          entry("ParcelDispatched", List.of("ParcelPacked")),
          entry("LinesCancelled", List.of("LinesCancelRequested")),
          entry("AddressChanged", List.of("AddressChangeRequested")),
          entry("ChangeFailed", List.of("LinesCancelRequested", "AddressChangeRequested")),
          entry("ReturnReceived", List.of("ReturnAnnounced")),
          entry("ReturnCancelled", List.of("ReturnAnnounced")),
          entry("ShipmentStarted", List.of("LabelRequested")),
          entry("ShipmentArranged", List.of("LabelRequested")),
          entry("ShipmentCancelled", LABELLED),
          entry("ParcelStillHere", List.of("ParcelCheckRequested")),
          entry("Released", List.of("LinesCancelled")),
          entry("HandedOver", List.of("ParcelDispatched")),
          entry("Restocked", List.of("ReturnReceived")),
          entry("DisputeSettled", List.of("DisputeLost")));

  /** None of these may come after one of the listed events of its part, in its own series. */
  private static final Map<String, List<String>> BARRED_BY =
      Map.of(
          "ParcelDispatched", List.of("ParcelDispatched"),
          "LinesCancelled", CHANGE_ENDS,
          "AddressChanged", CHANGE_ENDS,
          "ChangeFailed", CHANGE_ENDS,
          "ReturnReceived", RETURN_ENDS,
          "ReturnCancelled", RETURN_ENDS,
          "ShipmentArranged", LABELLED,
          "Released", List.of("Released"),
          "HandedOver", List.of("HandedOver"),
          "Restocked", List.of("Restocked"));

  private record Said(String series, String type) {}

  private final OrderAccount order;
  private final PartAccount part;
  private final Consumer<Finding> findings;

  private PartChecks(OrderAccount order, PartAccount part, Consumer<Finding> findings) {
    this.order = order;
    this.part = part;
    this.findings = findings;
  }

  static void check(OrderAccount order, Consumer<Finding> findings) {
    for (PartAccount part : order.parts()) {
      PartChecks checks = new PartChecks(order, part, findings);
      checks.eventsArePossible();
      checks.moneyGoesBackAsClaimed();
      checks.labelFitsItsParcel();
    }
  }

  /** Why nobody is paying what the part is owed, if nobody is. */
  static @Nullable Phrase whyUnpaid(OrderAccount order, PartAccount part) {
    if (PartAccount.stands(part.payment, Standing.STUCK)) {
      return Phrase.of("refundStuck");
    }
    return order.refundOverdue() ? Phrase.of("silent") : null;
  }

  private void eventsArePossible() {
    Set<String> known = new HashSet<>(part.types);
    if (part.part.equals(Part.FIRST_PARCEL) && order.saw(ShipmentArranged.class)) {
      known.addAll(BOUGHT);
    }
    Set<Said> said = new HashSet<>();
    for (AuditedEvent entry : part.entries) {
      Event event = entry.event();
      List<String> needs = NEEDS.get(event.type());
      if (needs != null && entry.firm() && Collections.disjoint(known, needs)) {
        impossible(entry, Phrase.of("hasNo", Phrase.anyOf(needs)));
      }
      for (String bar : BARRED_BY.getOrDefault(event.type(), List.of())) {
        if (said.contains(new Said(event.series(), bar))) {
          impossible(entry, Phrase.of("comesAfter", bar));
        }
      }
      if (event.signal() != Signal.NOTE) {
        impossible(entry, Phrase.of("hasSignal", event.signal()));
      }
      if (BEGINNINGS.contains(event.type())) {
        beginningIsPossible(entry);
      }
      said.add(new Said(event.series(), event.type()));
    }
  }

  private void beginningIsPossible(AuditedEvent entry) {
    int sequence = entry.event().sequence();
    if (sequence != part.part.number()) {
      impossible(entry, Phrase.of("wrongNumber"));
    }
    if ((entry.firm() && !order.saw(Confirmed.class)) || order.undoneBefore(sequence)) {
      impossible(entry, Phrase.of("orderFallen"));
    }
  }

  private void moneyGoesBackAsClaimed() {
    AuditedEvent last = part.payment;
    AuditedEvent claim = part.claim;
    if (claim != null && part.owed() > 0) {
      Phrase why = whyUnpaid(order, part);
      if (why != null) {
        report(claim, SHORT_REFUND, Phrase.of("owed", order.money(part.owed()), part.name(), why));
      }
    }
    if (last == null || !last.firm() || part.part.equals(Part.PROVIDER)) {
      return;
    }
    long given = order.payments.givenFor(part.part);
    if (last.event().is(NothingToRefund.class)) {
      if (!order.gaveUp()) {
        impossible(last, Phrase.of("notUndoing"));
      }
    } else if (given > part.claimed()
        // A settlement has only what a refund by hand, or the balance, has left of the amount.
        || (given < part.claimed() && part.owed() == 0 && !last.event().is(RefundSettled.class))) {
      report(
          last,
          given > part.claimed() ? EXCESS_REFUND : SHORT_REFUND,
          Phrase.of(
              "partRepaidOther", order.money(given), part.name(), order.money(part.claimed())));
    }
  }

  private void labelFitsItsParcel() {
    AuditedEvent dispatch = part.dispatch;
    if (dispatch != null && part.voided) {
      impossible(dispatch, Phrase.of("labelGivenUp"));
    } else if (dispatch != null
        && dispatch.firm()
        && part.saw(LabelRequested.class)
        && part.label == null) {
      impossible(dispatch, Phrase.of("noLabel"));
    }
    AuditedEvent checkout = order.lastOf(Route.SHIPPING);
    if (part.label != null
        && PartAccount.stands(part.shipping, Standing.DONE)
        && checkout != null
        && checkout.firm()
        && checkout.event().standing() == Standing.CLOSED) {
      report(part.label, SHIPMENT_WITHOUT_PAYMENT, Phrase.of("partLabelStands", part.name()));
    }
  }

  private void impossible(AuditedEvent entry, Phrase why) {
    findings.accept(
        entry.shows(
            IMPOSSIBLE_SEQUENCE,
            Phrase.of("impossibleInPart", entry.event().type(), part.name(), why)));
  }

  private void report(AuditedEvent entry, Finding.Kind kind, Phrase detail) {
    findings.accept(entry.shows(kind, detail));
  }
}
