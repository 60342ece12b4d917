package dev.roundtrip.inventory.kafka;

import dev.roundtrip.inventory.rules.HoldRules;
import dev.roundtrip.runtime.kafka.Stage;
import dev.roundtrip.runtime.kafka.Worker;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Topic;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.topics.Kafka;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * What inventory reads and writes.
 *
 * @param warehouses the stage that holds the stock, partitioned by warehouse
 * @param stages all of them
 */
public record InventoryTopology(Stage<InventoryWorker> warehouses, List<Stage<?>> stages) {
  private static final List<Topic<Event>> NEIGHBOURS =
      List.of(
          Topics.ORDERS,
          Topics.envelopesOf(Topics.PAYMENTS),
          Topics.envelopesOf(Topics.SHIPMENTS),
          Topics.envelopesOf(Topics.STEPS));

  /** With one partition, orders and warehouses already share it, which saves a transaction. */
  public static InventoryTopology of(Kafka kafka, int partitions, HoldRules rules) {
    boolean relayed = partitions > 1;
    Stage<InventoryWorker> warehouses =
        new Stage<>(
                kafka, "warehouses", partition -> new InventoryWorker(partition, rules, relayed))
            .keepsState()
            .writes(Topics.INVENTORY)
            .writes(Topics.STOCK)
            .derivedBy(InventoryDeriver.derivation(rules, NEIGHBOURS));
    if (!relayed) {
      return new InventoryTopology(
          readNeighbours(warehouses, InventoryWorker::hear), List.of(warehouses));
    }
    warehouses
        .reads(Topics.INVENTORY_WORK, InventoryWorker::hear)
        .writes(Topics.INVENTORY_DUE)
        .writes(Topics.INVENTORY_WORK);
    Stage<Relay> relay =
        readNeighbours(new Stage<>(kafka, "relay", Relay::new), Relay::hear)
            .reads(Topics.INVENTORY_DUE, Relay::holdDue)
            .writes(Topics.INVENTORY_WORK);
    return new InventoryTopology(warehouses, List.of(warehouses, relay));
  }

  private static <W extends Worker> Stage<W> readNeighbours(
      Stage<W> stage, BiConsumer<W, Event> hear) {
    NEIGHBOURS.forEach(topic -> stage.reads(topic, hear));
    return stage;
  }
}
