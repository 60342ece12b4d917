package dev.roundtrip.shipping.rules;

import dev.roundtrip.avro.CancelRefused;
import dev.roundtrip.avro.LabelLeftToPacking;
import dev.roundtrip.avro.LateLabelFound;
import dev.roundtrip.avro.NothingToShip;
import dev.roundtrip.avro.ShipmentAbandoned;
import dev.roundtrip.avro.ShipmentArranged;
import dev.roundtrip.avro.ShipmentCancelDelayed;
import dev.roundtrip.avro.ShipmentCancelFailed;
import dev.roundtrip.avro.ShipmentCancelRetried;
import dev.roundtrip.avro.ShipmentCancelSettled;
import dev.roundtrip.avro.ShipmentCancelled;
import dev.roundtrip.avro.ShipmentStarted;
import dev.roundtrip.avro.ShippingFailed;
import dev.roundtrip.runtime.step.rules.Milestone;
import dev.roundtrip.runtime.step.rules.Vocabulary;
import dev.roundtrip.schemas.Context;
import org.apache.avro.specific.SpecificRecord;

/** The step's milestones as the events of the shipments topic. */
public final class ShippingWords implements Vocabulary {
  @Override
  public SpecificRecord say(Milestone milestone, Context context, String settlement) {
    String shipmentId = context.references().getOrDefault(Context.SHIPMENT_ID, "");
    return switch (milestone) {
      case STARTED -> new ShipmentStarted(shipmentId);
      case DONE ->
          new ShipmentArranged(
              shipmentId, context.references().getOrDefault(Context.TRACKING_CODE, ""));
      case SKIPPED -> context.labelsAtPacking() ? new LabelLeftToPacking() : new NothingToShip();
      case FAILED -> new ShippingFailed();
      case LATE_EFFECT_FOUND -> new LateLabelFound(shipmentId);
      case ABANDONED -> new ShipmentAbandoned();
      case UNDONE -> new ShipmentCancelled();
      case UNDO_DELAYED -> new ShipmentCancelDelayed();
      case UNDO_FAILED -> new ShipmentCancelFailed();
      case UNDO_RETRIED -> new ShipmentCancelRetried();
      case UNDO_SETTLED -> new ShipmentCancelSettled(settlement);
      case CANCEL_REFUSED -> new CancelRefused();
      default -> throw new IllegalStateException("shipping's policy never leads to " + milestone);
    };
  }
}
