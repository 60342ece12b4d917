package dev.roundtrip.order.http;

import dev.roundtrip.base.Settings;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.schemas.Order;

/**
 * What the settings say about labels.
 *
 * @param usualLabelling when an order's labels are bought unless it says otherwise
 * @param protocol the carrier's. Only with EasyPost can a label be bought after the checkout
 */
public record ShippingOptions(Order.Labelling usualLabelling, String protocol) {
  private static final String LABEL = "shipping.label";
  private static final String MANUAL = "manual";

  public static ShippingOptions from(Settings settings) {
    String protocol = settings.text("shipping.protocol");
    Order.Labelling labelling =
        switch (settings.text(LABEL)) {
          case "checkout" -> Order.Labelling.CHECKOUT;
          case "packing" -> Order.Labelling.PACKING;
          default -> throw settings.invalid(LABEL, "checkout or packing");
        };
    return new ShippingOptions(
        protocol.equals(MANUAL) ? Order.Labelling.PACKING : labelling, protocol);
  }

  void check(Order order) {
    if (order.shippingOrUsual().label() != Order.Labelling.CHECKOUT) {
      return;
    }
    if (order.usesOtherWarehouses()) {
      throw Problem.invalid(LABEL, "must be packing, because a line is in another warehouse");
    }
    if (protocol.equals(MANUAL)) {
      throw Problem.invalid(LABEL, "must be packing, because shipping.protocol is manual");
    }
  }

  /** Refuses a request for a label that no carrier can sell. */
  void requireCarrier(String field, String whatIsWrong) {
    if (protocol.equals(MANUAL) || protocol.equals("http")) {
      throw Problem.invalid(
          field,
          "%s: shipping.protocol is %s, so this label has to be the shop's own"
              .formatted(whatIsWrong, protocol));
    }
  }
}
