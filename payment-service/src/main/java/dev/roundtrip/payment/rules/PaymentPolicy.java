package dev.roundtrip.payment.rules;

import dev.roundtrip.runtime.step.rules.StepPolicy;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Route;
import java.util.List;
import java.util.Set;

/** A refund that is slow or has failed holds nobody up, so the stock goes back at once. */
public final class PaymentPolicy {
  public static final StepPolicy POLICY =
      new StepPolicy(
          new PaymentWords(),
          List.of(Route.INVENTORY, Route.SHIPPING),
          Set.of(Context.PAYMENT_ID, Context.REFUND_ID, Context.CAPTURED_IN_PART),
          /* mayRefuseCancellation= */ false,
          /* othersAwaitItsUndo= */ false,
          /* followsTerms= */ true,
          StepPolicy.Division.AMOUNTS);

  private PaymentPolicy() {}
}
