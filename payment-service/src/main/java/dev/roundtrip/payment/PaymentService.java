package dev.roundtrip.payment;

import dev.roundtrip.payment.rules.PaymentWords;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.Service;
import dev.roundtrip.runtime.step.Step;
import dev.roundtrip.runtime.step.StepService;
import dev.roundtrip.schemas.Route;

/** Charges an order once its stock is held, and refunds it if a later step fails. */
public final class PaymentService {
  private PaymentService() {}

  public static Service on(Host host, Step provider) {
    return new StepService(host, Route.PAYMENT, Route.PAYMENT, new PaymentWords(), provider);
  }
}
