package dev.roundtrip.inventory.kafka;

import dev.roundtrip.inventory.rules.Hold;
import dev.roundtrip.inventory.rules.HoldRules;
import dev.roundtrip.inventory.rules.Shelves;
import dev.roundtrip.runtime.kafka.OrderTimers;
import dev.roundtrip.runtime.kafka.PartitionContext;
import dev.roundtrip.runtime.kafka.StateTable;
import dev.roundtrip.runtime.kafka.StoredTimers;
import dev.roundtrip.runtime.kafka.StoredType;
import dev.roundtrip.runtime.kafka.Worker;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Topics;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** The one writer of its partition's warehouses. */
public final class InventoryWorker implements Worker {
  private static final StoredType<Hold> HOLD_TABLE = StoredType.of("hold", Hold.class);
  private static final Duration ASK_AGAIN = Duration.ofSeconds(1);
  private static final Duration CATCHING_UP = Duration.ofSeconds(2);

  private final PartitionContext partition;
  private final HoldRules rules;
  private final boolean relayed;
  private final Stockroom stockroom;
  private final StateTable<Hold> holds;
  private final OrderTimers timers;

  /** Of the holds that wait for a buyer, until they are due. */
  private final StoredTimers longTimers;

  private Instant expiriesFrom = Instant.MIN;

  InventoryWorker(PartitionContext partition, HoldRules rules, boolean relayed) {
    this.partition = partition;
    this.rules = rules;
    this.relayed = relayed;
    this.stockroom = new Stockroom(partition);
    this.holds = partition.table(HOLD_TABLE);
    this.timers = new OrderTimers(partition);
    this.longTimers = new StoredTimers(partition, "hold");
    timers
        .orderIds()
        .forEach(orderId -> timers.keep(orderId, holds.get(orderId).flatMap(Hold::expiresAt)));
  }

  public Stockroom stockroom() {
    return stockroom;
  }

  void hear(Event event) {
    stockroom.bookDeferredCounts();
    if (Relay.asksToExpire(event)) {
      holds.get(event.orderId()).ifPresent(this::expire);
    } else if (HoldRules.concerns(event)) {
      Shelves shelves = stockroom.shelves(event.context().warehouse());
      rules
          .hear(holds.get(event.orderId()).orElse(null), event, shelves, partition.now())
          .ifPresent(this::apply);
    }
  }

  @Override
  public void resume(Instant now) {
    // Until the next fetch, the consumer's idea of its lag dates from before the gap.
    expiriesFrom = now.plus(CATCHING_UP);
  }

  /** A hold expires only once we have read all of shipping's news, which might confirm it. */
  @Override
  public void tick(Instant now) {
    stockroom.bookDeferredCounts();
    if (now.isBefore(expiriesFrom) || !(relayed || partition.caughtUpOn(Topics.SHIPMENTS))) {
      return;
    }
    longTimers.takeDue(now).forEach(orderId -> timers.keep(orderId, Optional.of(now)));
    for (String orderId : timers.takeDue(now)) {
      Hold hold = holds.get(orderId).orElseThrow();
      timers.keep(orderId, Optional.of(now.plus(ASK_AGAIN)));
      if (relayed) {
        partition.publish(Topics.INVENTORY_DUE, orderId, Relay.askToExpire(hold, now));
      } else {
        expire(hold);
      }
    }
  }

  private void expire(Hold hold) {
    rules
        .expire(hold, stockroom.shelves(hold.context().warehouse()), partition.now())
        .ifPresent(this::apply);
  }

  private void apply(HoldRules.Decision decision) {
    Hold hold = decision.hold();
    boolean waitsForBuyer = hold.context().payBy() != null;
    if (waitsForBuyer) {
      longTimers.move(
          hold.orderId(), holds.get(hold.orderId()).flatMap(Hold::expiresAt), hold.expiresAt());
    }
    if (hold.phase() == Hold.Phase.CONFIRMING && !waitsForBuyer) {
      holds.put(hold.orderId(), hold);
      timers.keep(hold.orderId(), hold.expiresAt());
    } else {
      holds.putAway(hold.orderId(), hold);
      timers.drop(hold.orderId());
    }
    decision.levels().ifPresent(levels -> stockroom.change(hold.context().warehouse(), levels));
    partition.publish(decision.event());
    stockroom.bookDeferredCounts();
  }
}
