package dev.roundtrip.inventory.kafka;

import dev.roundtrip.avro.StockEvent;
import dev.roundtrip.inventory.rules.Hold;
import dev.roundtrip.inventory.rules.HoldReplay;
import dev.roundtrip.inventory.rules.HoldRules;
import dev.roundtrip.inventory.rules.ShareRules;
import dev.roundtrip.inventory.rules.Sharing;
import dev.roundtrip.runtime.kafka.Derivation;
import dev.roundtrip.runtime.kafka.DerivedPartition;
import dev.roundtrip.runtime.kafka.Deriver;
import dev.roundtrip.runtime.kafka.FreshStart;
import dev.roundtrip.runtime.kafka.StateTable;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Topic;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.topics.Kafka;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Derives every warehouse's holds and stock. One does all partitions, because the events are keyed
 * by order and the state by warehouse.
 */
final class InventoryDeriver implements Deriver {
  private record Partition(HoldBook book, StockDeriver stock) {
    static Partition of(DerivedPartition partition) {
      HoldBook book = new HoldBook(partition);
      // There is no older hold to enter.
      book.holds.completeIndex();
      return new Partition(book, new StockDeriver(partition, book.shortages));
    }
  }

  private final ShareRules rules;
  private final List<Partition> partitions;
  private final DerivedPartition first;
  private final StateTable<Sharing> sharings;

  private InventoryDeriver(List<DerivedPartition> all, HoldRules rules) {
    this.rules = new ShareRules(rules);
    this.partitions = all.stream().map(Partition::of).toList();
    this.first = all.get(0);
    this.sharings = first.scratch("sharing", Sharing.class);
  }

  /** What was on its way through inventory's own topics is done again from the {@code inputs}. */
  static Derivation<InventoryDeriver> derivation(HoldRules rules, List<Topic<Event>> inputs) {
    Derivation<InventoryDeriver> derivation =
        Derivation.acrossPartitions(all -> new InventoryDeriver(all, rules))
            .folds(Topics.STOCK, InventoryDeriver::counted)
            .folds(Topics.ORDERS, InventoryDeriver::noteSharing)
            .folds(Topics.INVENTORY, InventoryDeriver::replay)
            .comparing(Holds.HOLDING_TABLE, page -> Set.copyOf(page.keys()))
            .comparing(Shortages.SHORTAGE_TABLE, Shortages.Shortage::reviewed);
    inputs.forEach(topic -> derivation.resumes(topic, InventoryDeriver::unanswered));
    return FreshStart.ignoredIn(derivation);
  }

  private void counted(StockEvent event) {
    of(event.getWarehouse()).stock().counted(event);
  }

  private void noteSharing(Event event) {
    if (Sharing.concerns(event)) {
      sharings.putAway(event.orderId(), sharingOf(event.orderId()).after(event));
    }
  }

  private void replay(Event event) {
    Context context = event.context();
    Hold before = holdOf(event);
    if (before != null && event.sequence() <= before.sequence()) {
      return;
    }
    noteSharing(event);
    boolean leads = before == null && context.share() == null;
    Partition partition = of(context.warehouse());
    partition
        .book()
        .store(
            before,
            HoldReplay.after(before, event, leads ? sharingOf(event.orderId()).shares() : null));
    HoldReplay.moved(before, event)
        .ifPresent(moved -> partition.stock().moved(context.warehouse(), moved));
  }

  @Override
  public void folded() {
    partitions.forEach(partition -> partition.stock().finish());
    sharings.forEach(
        (orderId, sharing) -> {
          Hold gathering = sharing.gathering();
          if (gathering != null) {
            HoldBook book = of(gathering.context().warehouse()).book();
            Hold own = book.holds.get(orderId).orElse(null);
            sharing.resumed(own).ifPresent(hold -> resume(book, own, hold));
          }
        });
  }

  private static void resume(HoldBook book, @Nullable Hold before, Hold hold) {
    book.store(before, hold);
    book.lostRounds.move(hold.key(), Optional.empty(), Optional.of(Instant.EPOCH));
  }

  private boolean unanswered(Event event) {
    return HoldRules.concerns(event)
        && rules.wouldChange(
            event,
            this::holdOf,
            warehouse -> of(warehouse).stock().shelves(warehouse),
            first.now());
  }

  private @Nullable Hold holdOf(Event event) {
    Context context = event.context();
    return of(context.warehouse())
        .book()
        .holds
        .get(Hold.key(event.orderId(), context))
        .orElse(null);
  }

  private Sharing sharingOf(String orderId) {
    return sharings.get(orderId).orElse(Sharing.UNKNOWN);
  }

  private Partition of(String warehouse) {
    return partitions.get(Kafka.partitionOf(warehouse, partitions.size()));
  }
}
