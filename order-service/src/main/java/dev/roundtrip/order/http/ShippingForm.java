package dev.roundtrip.order.http;

import dev.roundtrip.api.orders.CustomsItem;
import dev.roundtrip.api.orders.NewOrder;
import dev.roundtrip.api.orders.ShippingTerms;
import dev.roundtrip.base.Countries;
import dev.roundtrip.schemas.Order;
import java.util.HashMap;
import java.util.Map;

/** How an order is shipped, between its request and its details. */
final class ShippingForm {
  private ShippingForm() {}

  static Order.Shipping accept(NewOrder body) {
    Map<Integer, Order.Customs> customs = new HashMap<>();
    for (int at = 0; at < body.lines().size(); at++) {
      CustomsItem item = body.lines().get(at).customs();
      if (item != null) {
        String origin =
            OrderForm.code(
                "lines[" + at + "].customs.originCountry",
                item.originCountry(),
                Countries.CODES,
                "an ISO 3166 two-letter country code, such as JP");
        customs.put(
            at,
            new Order.Customs(
                item.description(), item.value(), item.weightGrams(), origin, item.tariffCode()));
      }
    }
    ShippingTerms terms = body.shipping();
    return terms == null
        ? new Order.Shipping(null, null, customs)
        : new Order.Shipping(
            terms.label() == null ? null : Order.Labelling.valueOf(terms.label().name()),
            terms.service(),
            customs);
  }
}
