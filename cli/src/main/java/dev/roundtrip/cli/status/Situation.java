package dev.roundtrip.cli.status;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.Settings;
import dev.roundtrip.cli.Client;
import dev.roundtrip.cli.ExitStatus;
import dev.roundtrip.cli.RefusedException;
import dev.roundtrip.cli.UnreachableException;
import dev.roundtrip.cli.orders.OrderView;
import dev.roundtrip.runtime.http.Api;
import dev.roundtrip.schemas.Route;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What every service says of itself, at one moment. A service that does not answer is part of the
 * picture, unless it is the order service, without which there is none.
 *
 * @param attention the first few orders that need a person
 * @param unreachable why, by service
 * @param webhooks absent unless they are set up
 * @param upgrade absent if the order service is of format 1
 */
public record Situation(
    JsonNode orders,
    List<JsonNode> steps,
    List<JsonNode> warehouses,
    List<JsonNode> attention,
    Map<String, String> unreachable,
    @Nullable JsonNode webhooks,
    @Nullable JsonNode upgrade) {
  private static final int MAX_ATTENTION_SHOWN = 5;

  public static Situation ask(Settings settings) {
    Client orderService = Client.of(settings, Route.ORDER);
    JsonNode orders = orderService.get("/status/orders");
    Set<String> services = new LinkedHashSet<>();
    orders.path("route").forEach(step -> services.add(step.asText()));
    orders.path("waiting").forEach(wait -> services.add(wait.path("step").asText()));
    services.remove(Route.ORDER);
    Situation now =
        new Situation(
            orders,
            new ArrayList<>(),
            new ArrayList<>(),
            OrderView.list(orderService, "needsAttention=true", MAX_ATTENTION_SHOWN)
                .limit(MAX_ATTENTION_SHOWN)
                .map(OrderView::json)
                .toList(),
            new LinkedHashMap<>(),
            orderService.find("/status/webhooks").orElse(null),
            orderService.find("/status/upgrade").orElse(null));
    services.forEach(service -> now.add(service, Client.of(settings, service).impatient()));
    return now;
  }

  private void add(String service, Client client) {
    try {
      if (service.equals(Route.INVENTORY)) {
        client.get("/status/stock").path("warehouses").forEach(warehouses::add);
      } else {
        steps.add(client.get(Client.path("/status/steps/%s", service)));
      }
    } catch (UnreachableException | RefusedException e) {
      String why = requireNonNull(e.getMessage());
      unreachable.put(
          service,
          why.contains(Api.NO_SUCH_ROUTE)
              ? "It does not run at this address. Set services.%s to its own.".formatted(service)
              : why);
    }
  }

  int exitStatus() {
    if (orders.path("needsAttention").asLong() > 0
        || (webhooks != null && webhooks.path("stopped").asBoolean())) {
      return ExitStatus.FAULT_FOUND;
    }
    return unreachable.isEmpty() ? ExitStatus.FINE : ExitStatus.UNPROVED;
  }
}
