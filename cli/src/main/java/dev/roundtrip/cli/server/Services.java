package dev.roundtrip.cli.server;

import dev.roundtrip.inventory.InventoryService;
import dev.roundtrip.order.OrderService;
import dev.roundtrip.payment.PaymentService;
import dev.roundtrip.qa.QaService;
import dev.roundtrip.runtime.BadInputException;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.Service;
import dev.roundtrip.shipping.ShippingService;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The services that {@code serve} can run, by name. */
public final class Services implements Iterable<String> {
  private static final Map<String, Function<Host, Service>> ALL = new LinkedHashMap<>();

  static {
    // One line each. A step that a shop adds can join here, or have a main of its own.
    ALL.put("order", OrderService::new);
    ALL.put("inventory", InventoryService::new);
    ALL.put("payment", PaymentService::withStripe);
    ALL.put("shipping", ShippingService::withEasyPost);
    ALL.put("qa", QaService::new);
  }

  public static List<Function<Host, Service>> named(List<String> names) {
    return names.stream().distinct().map(Services::named).toList();
  }

  private static Function<Host, Service> named(String name) {
    Function<Host, Service> maker = ALL.get(name);
    if (maker == null) {
      throw new BadInputException(
          "There is no service named %s. Use %s.".formatted(name, String.join(", ", ALL.keySet())));
    }
    return maker;
  }

  @Override
  public Iterator<String> iterator() {
    return ALL.keySet().iterator();
  }
}
