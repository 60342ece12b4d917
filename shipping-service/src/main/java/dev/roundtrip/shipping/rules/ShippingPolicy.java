package dev.roundtrip.shipping.rules;

import dev.roundtrip.runtime.step.rules.StepPolicy;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Route;
import java.util.List;
import java.util.Set;

/**
 * A cancelled order is refunded only after the carrier has voided its label, because until then the
 * parcel could still leave. If it has left, the cancellation is refused. Payment always stands
 * between inventory and shipping.
 */
public final class ShippingPolicy {
  public static final StepPolicy POLICY =
      new StepPolicy(
          new ShippingWords(),
          List.of(Route.PAYMENT),
          Set.of(Context.SHIPMENT_ID, Context.TRACKING_CODE, Context.CARRIER, Context.TRACKING_URL),
          /* mayRefuseCancellation= */ true,
          /* othersAwaitItsUndo= */ true,
          /* followsTerms= */ false,
          StepPolicy.Division.LABELS);

  private ShippingPolicy() {}
}
