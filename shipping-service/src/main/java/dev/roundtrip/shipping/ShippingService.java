package dev.roundtrip.shipping;

import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.Service;
import dev.roundtrip.runtime.serve.ServiceMain;
import dev.roundtrip.runtime.step.Step;
import dev.roundtrip.runtime.step.StepService;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.shipping.provider.EasyPostShipping;
import dev.roundtrip.shipping.rules.ShippingWords;

/** Buys a paid order's label, and decides whether the order can still be cancelled. */
public final class ShippingService {
  private ShippingService() {}

  public static Service on(Host host, Step carrier) {
    return new StepService(host, Route.SHIPPING, Route.SHIPPING, new ShippingWords(), carrier);
  }

  /** With EasyPost, or whatever speaks its protocol at {@code shipping.url}. */
  public static Service withEasyPost(Host host) {
    return on(host, EasyPostShipping.from(host));
  }

  public static void main(String[] arguments) {
    ServiceMain.run(arguments, ShippingService::withEasyPost);
  }
}
