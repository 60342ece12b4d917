package dev.roundtrip.inventory;

import dev.roundtrip.base.Settings;
import dev.roundtrip.inventory.kafka.InventoryTopology;
import dev.roundtrip.inventory.rules.HoldRules;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.http.Api;
import dev.roundtrip.runtime.kafka.Application;
import dev.roundtrip.runtime.kafka.StreamsService;
import dev.roundtrip.runtime.serve.ServiceMain;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.topics.Kafka;

/** Holds stock for orders, and gives it back when they fail. */
public final class InventoryService extends StreamsService {
  private final HoldRules rules;

  public InventoryService(Host host) {
    super(host, Route.INVENTORY);
    this.rules = rulesOf(host.settings());
  }

  private static HoldRules rulesOf(Settings settings) {
    return new HoldRules(settings.duration("inventory.hold"));
  }

  /** What a rebuild needs of it. */
  public static Application application(Kafka kafka) {
    return Application.ofService(
        Route.INVENTORY,
        InventoryTopology.of(kafka, kafka.prepareTopics(), rulesOf(kafka.settings())).stages());
  }

  @Override
  public void start(Api api) {
    InventoryTopology topology =
        InventoryTopology.of(host().kafka(), host().kafka().prepareTopics(), rules);
    new StockRoutes(run(topology.stages()).routerOf(topology.warehouses()), host().upgrade())
        .addTo(api);
  }

  public static void main(String[] arguments) {
    ServiceMain.run(arguments, InventoryService::new);
  }
}
