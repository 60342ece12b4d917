package dev.roundtrip.system.proof;

import static dev.roundtrip.system.proof.BrokenPromise.unless;

import dev.roundtrip.api.orders.ChangeView;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.ParcelStatus;
import dev.roundtrip.api.orders.ParcelView;
import dev.roundtrip.avro.AddressChangeRequested;
import dev.roundtrip.avro.AddressChanged;
import dev.roundtrip.avro.LinesCancelRequested;
import dev.roundtrip.avro.ParcelDispatched;
import dev.roundtrip.avro.ShipmentCancelSettled;
import dev.roundtrip.runtime.step.rules.Phase;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Standing;
import dev.roundtrip.system.proof.ModelProvider.Effect;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** What Roundtrip guarantees of parcels and their labels, by the carrier's books. */
final class ParcelPromises {
  private ParcelPromises() {}

  static void always(Life life) {
    int movedAt = 0;
    long revision = 1;
    for (Event event : life.log.events()) {
      revision +=
          event.is(LinesCancelRequested.class) || event.is(AddressChangeRequested.class) ? 1 : 0;
      if (event.is(AddressChanged.class)) {
        movedAt = event.part().number();
      } else if (event.body() instanceof ParcelDispatched said) {
        Effect label = life.carrier().effectOf(ModelCarrier.shipmentOf(event.part().number()));
        if (said.getBy().equals(Route.SHIPPING)) {
          unless(label == Effect.GONE, "a parcel that is still here is said to have gone");
        } else {
          unless(event.part().number() > movedAt, "a parcel may leave for the old address");
          // The carrier knows nothing of the shop's own label.
          unless(label.stands() || label == Effect.NONE, "a parcel may leave on a void label");
        }
      }
    }
    if (revision > 1) {
      unless(!mayLeave(life, revision - 1), "a parcel may leave as it no longer is");
    }
    if (life.story.stuck().stream().anyMatch(it -> Part.PROVIDER.equals(it.part()))) {
      unless(!mayLeave(life, revision), "a parcel may leave while its payment is disputed");
    }
  }

  private static boolean mayLeave(Life life, long revision) {
    return life.view().parcels().stream()
        .anyMatch(
            it -> !life.rules.dispatchParcel(life.story, it.id(), revision).events().isEmpty());
  }

  static void atRest(Life life, OrderView view) {
    Map<String, ParcelView> shown = new HashMap<>();
    Stream.concat(view.parcels().stream(), view.changes().stream().map(ChangeView::label))
        .filter(Objects::nonNull)
        .forEach(
            parcel -> {
              unless(parcel.status() != ParcelStatus.LABELLING, "a label is awaited for ever");
              if (parcel.shipmentId() != null && live(parcel)) {
                shown.put(parcel.shipmentId(), parcel);
              }
            });
    life.carrier()
        .labels()
        .forEach(
            (id, label) -> {
              ParcelView parcel = shown.get(id);
              if (told(life, id)) {
                return;
              }
              if (parcel == null) {
                unless(!label.effect().stands(), "a label outlives its parcel, and nobody is told");
                return;
              }
              unless(label.effect().stands(), "the view shows a label that is void");
              unless(
                  Objects.equals(parcel.scan(), life.carrier().scans().get(id))
                      || refusedWhole(life, id),
                  "the view's scan differs from the carrier's");
              unless(
                  !life.unwound() || (label.effect() == Effect.GONE && view.needsAttention()),
                  "a label outlives its order, and nobody is told");
              unless(
                  parcel.status() != ParcelStatus.READY
                      || label.effect() != Effect.GONE
                      || view.needsAttention(),
                  "a parcel has left unnoticed");
            });
  }

  /** The checkout reports no scan that comes while it tries to void its own label. */
  private static boolean refusedWhole(Life life, String shipmentId) {
    return life.shipping.state.checkout().phase() == Phase.GONE
        && shipmentId.equals(ModelCarrier.shipmentOf(Part.FIRST_PARCEL.number()));
  }

  private static boolean live(ParcelView parcel) {
    return parcel.status() != ParcelStatus.VOIDED && parcel.status() != ParcelStatus.FAILED;
  }

  /** Whether a person is asked to deal with the label, or has. */
  private static boolean told(Life life, String shipmentId) {
    for (Event last : life.log.lastOfEachSeries().values()) {
      Part part = Objects.requireNonNullElse(last.part(), Part.FIRST_PARCEL);
      if (last.step().equals(Route.SHIPPING)
          && ModelCarrier.shipmentOf(part.number()).equals(shipmentId)
          && (last.standing() == Standing.STUCK || last.is(ShipmentCancelSettled.class))) {
        return true;
      }
    }
    return false;
  }
}
