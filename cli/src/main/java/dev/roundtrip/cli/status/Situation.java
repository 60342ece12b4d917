package dev.roundtrip.cli.status;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.api.Call;
import dev.roundtrip.api.Client;
import dev.roundtrip.api.NoSuchRouteException;
import dev.roundtrip.api.Parameter;
import dev.roundtrip.api.RefusedException;
import dev.roundtrip.api.UnreachableException;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.OrderOverview;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.UpgradeStatus;
import dev.roundtrip.api.orders.WebhookStatus;
import dev.roundtrip.api.steps.StepApi;
import dev.roundtrip.api.steps.StepStatus;
import dev.roundtrip.api.stock.StockApi;
import dev.roundtrip.api.stock.StockTotals;
import dev.roundtrip.base.Settings;
import dev.roundtrip.cli.ExitStatus;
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
    OrderOverview orders,
    List<StepStatus> steps,
    List<StockTotals.Warehouse> warehouses,
    List<OrderView> attention,
    Map<String, String> unreachable,
    @Nullable WebhookStatus webhooks,
    @Nullable UpgradeStatus upgrade) {
  private static final int MAX_ATTENTION_SHOWN = 5;

  public static Situation ask(Settings settings) {
    Client orderService = Client.of(settings, Route.ORDER);
    OrderOverview orders = orderService.call(OrderApi.OVERVIEW.of());
    Set<String> services = new LinkedHashSet<>();
    services.addAll(orders.route());
    orders.waiting().forEach(wait -> services.add(wait.step()));
    services.remove(Route.ORDER);
    Situation now =
        new Situation(
            orders,
            new ArrayList<>(),
            new ArrayList<>(),
            orderService
                .list(
                    OrderApi.LIST
                        .of()
                        .where(OrderApi.NEEDS_ATTENTION, true)
                        .where(Parameter.LIMIT, MAX_ATTENTION_SHOWN))
                .limit(MAX_ATTENTION_SHOWN)
                .toList(),
            new LinkedHashMap<>(),
            ifServed(orderService, OrderApi.WEBHOOKS.of()),
            ifServed(orderService, OrderApi.UPGRADE.of()));
    services.forEach(service -> now.add(service, Client.of(settings, service).impatient()));
    return now;
  }

  private static <A> @Nullable A ifServed(Client client, Call<A> call) {
    try {
      return client.call(call);
    } catch (NoSuchRouteException e) {
      return null;
    }
  }

  private void add(String service, Client client) {
    try {
      if (service.equals(Route.INVENTORY)) {
        warehouses.addAll(client.call(StockApi.TOTALS.of()).warehouses());
      } else {
        steps.add(client.call(StepApi.STATUS.of(service)));
      }
    } catch (UnreachableException | RefusedException | NoSuchRouteException e) {
      unreachable.put(service, requireNonNull(e.getMessage()));
    }
  }

  int exitStatus() {
    if (orders.needsAttention() > 0
        || steps.stream().anyMatch(step -> step.forgotten() > 0)
        || (webhooks != null && webhooks.stopped())) {
      return ExitStatus.FAULT_FOUND;
    }
    return unreachable.isEmpty() ? ExitStatus.FINE : ExitStatus.UNPROVED;
  }
}
