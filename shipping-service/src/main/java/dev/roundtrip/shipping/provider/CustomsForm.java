package dev.roundtrip.shipping.provider;

import dev.roundtrip.base.Money;
import dev.roundtrip.schemas.Order;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An order's customs as EasyPost wants them: in totals for each line, major units and ounces. */
final class CustomsForm {
  /** Below this, an export from the United States needs no filing. */
  private static final BigDecimal EXEMPT_DOLLARS = BigDecimal.valueOf(2500);

  private record Item(Order.Customs unit, long quantity) {
    BigDecimal value(String currency) {
      return Money.major(unit.value(), currency).multiply(BigDecimal.valueOf(quantity));
    }

    long grams() {
      return unit.weightGrams() * quantity;
    }
  }

  private CustomsForm() {}

  static Map<String, Object> of(Order order, boolean isReturn, Optional<Order.Address> sender) {
    String currency = order.currency();
    List<Item> items = items(order);
    Map<String, Object> form = new HashMap<>();
    form.put("contents_type", isReturn ? "returned_goods" : "merchandise");
    form.put("restriction_type", "none");
    form.put("non_delivery_option", "return");
    form.put("customs_items", items.stream().map(item -> wire(item, currency)).toList());
    sender.ifPresent(
        shop -> form.putAll(Map.of("customs_certify", true, "customs_signer", shop.name())));
    BigDecimal total =
        items.stream().map(item -> item.value(currency)).reduce(BigDecimal.ZERO, BigDecimal::add);
    if (currency.equals("USD") && total.compareTo(EXEMPT_DOLLARS) < 0) {
      form.put("eel_pfc", "NOEEI 30.37(a)");
    }
    return form;
  }

  /** The weight of all that is declared. */
  static long grams(Order order) {
    return items(order).stream().mapToLong(Item::grams).sum();
  }

  private static List<Item> items(Order order) {
    return order.shippingOrUsual().customs().entrySet().stream()
        .filter(line -> order.lines().get(line.getKey()).goods())
        .sorted(Map.Entry.comparingByKey())
        .map(line -> new Item(line.getValue(), order.lines().get(line.getKey()).quantity()))
        .toList();
  }

  private static Map<String, @Nullable Object> wire(Item item, String currency) {
    Map<String, @Nullable Object> fields = new HashMap<>();
    fields.put("description", item.unit().description());
    fields.put("quantity", item.quantity());
    fields.put("value", item.value(currency));
    fields.put("currency", currency);
    fields.put("weight", Consignments.ounces(item.grams()));
    fields.put("origin_country", item.unit().originCountry());
    fields.put("hs_tariff_number", item.unit().tariffCode());
    return fields;
  }
}
