package dev.roundtrip.cli.server;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.console.ConsoleService;
import dev.roundtrip.inventory.InventoryService;
import dev.roundtrip.order.OrderService;
import dev.roundtrip.payment.PaymentService;
import dev.roundtrip.qa.QaService;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.Service;
import dev.roundtrip.runtime.remote.HttpStep;
import dev.roundtrip.shipping.ShippingService;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The services that {@code serve} can run, by name. */
public final class ServiceNames implements Iterable<String> {
  private static final Map<String, Function<Host, Service>> ALL = new LinkedHashMap<>();

  static {
    ALL.put("order", OrderService::new);
    ALL.put("inventory", InventoryService::new);
    ALL.put("payment", PaymentService::on);
    ALL.put("shipping", ShippingService::on);
    ALL.put("qa", QaService::new);
    ALL.put("console", ConsoleService::new);
  }

  public static List<Function<Host, Service>> named(List<String> names) {
    return names.stream()
        .distinct()
        .map(name -> ALL.getOrDefault(name, host -> added(host, name)))
        .toList();
  }

  private static Service added(Host host, String name) {
    if (!HttpStep.namesIn(host.settings()).contains(name)) {
      throw new BadInputException(
          "There is no service named %s. Use %s, or set steps.%s.url for a step of your own."
              .formatted(name, String.join(", ", ALL.keySet()), name));
    }
    return HttpStep.added(host, name);
  }

  @Override
  public Iterator<String> iterator() {
    return ALL.keySet().iterator();
  }
}
