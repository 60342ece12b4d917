package dev.roundtrip.payment;

import dev.roundtrip.payment.http.PaymentRoutes;
import dev.roundtrip.payment.provider.StripePayments;
import dev.roundtrip.payment.rules.PaymentPolicy;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.Service;
import dev.roundtrip.runtime.kafka.Application;
import dev.roundtrip.runtime.remote.Providers;
import dev.roundtrip.runtime.serve.ServiceMain;
import dev.roundtrip.runtime.step.Step;
import dev.roundtrip.runtime.step.StepService;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.topics.Kafka;

/** Charges an order once its stock is held, and refunds it if a later step fails. */
public final class PaymentService {
  private PaymentService() {}

  /** With the provider that the settings name: Stripe, or an endpoint of the shop's own. */
  public static Service on(Host host) {
    return on(host, provider(host));
  }

  static Step provider(Host host) {
    return Providers.of(host, Route.PAYMENT, settings -> StripePayments.from(host, settings));
  }

  public static Service on(Host host, Step provider) {
    return new StepService(host, Route.PAYMENT, Route.PAYMENT, PaymentPolicy.POLICY, provider)
        .withOrderRoutes((api, orders) -> PaymentRoutes.addTo(api, orders, host.settings()));
  }

  /** As a rebuild needs it. */
  public static Application application(Kafka kafka) {
    return StepService.application(kafka, Route.PAYMENT, PaymentPolicy.POLICY);
  }

  public static void main(String[] arguments) {
    ServiceMain.run(arguments, PaymentService::on);
  }
}
