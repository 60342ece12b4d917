package dev.roundtrip.shipping;

import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.Service;
import dev.roundtrip.runtime.kafka.Application;
import dev.roundtrip.runtime.remote.Providers;
import dev.roundtrip.runtime.serve.ServiceMain;
import dev.roundtrip.runtime.step.Step;
import dev.roundtrip.runtime.step.StepService;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.shipping.http.ShippingRoutes;
import dev.roundtrip.shipping.provider.EasyPostShipping;
import dev.roundtrip.shipping.provider.ManualShipping;
import dev.roundtrip.shipping.rules.ShippingPolicy;
import dev.roundtrip.topics.Kafka;
import java.util.Map;

/** Buys a paid order's label, and decides whether the order can still be cancelled. */
public final class ShippingService {
  private ShippingService() {}

  /** With the provider that the settings name: EasyPost, an endpoint of the shop's own, or none. */
  public static Service on(Host host) {
    return on(host, provider(host));
  }

  public static Step provider(Host host) {
    return Providers.of(
        host,
        Route.SHIPPING,
        settings -> EasyPostShipping.from(host, settings),
        Map.of("manual", new ManualShipping()));
  }

  public static Service on(Host host, Step carrier) {
    return new StepService(host, Route.SHIPPING, Route.SHIPPING, ShippingPolicy.POLICY, carrier)
        .withOrderRoutes((api, orders) -> ShippingRoutes.addTo(api, orders, host.settings()));
  }

  /** As a rebuild needs it. */
  public static Application application(Kafka kafka) {
    return StepService.application(kafka, Route.SHIPPING, ShippingPolicy.POLICY);
  }

  public static void main(String[] arguments) {
    ServiceMain.run(arguments, ShippingService::on);
  }
}
