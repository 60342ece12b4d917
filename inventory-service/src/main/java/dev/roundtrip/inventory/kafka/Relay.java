package dev.roundtrip.inventory.kafka;

import dev.roundtrip.avro.Relayed;
import dev.roundtrip.inventory.rules.Hold;
import dev.roundtrip.inventory.rules.HoldRules;
import dev.roundtrip.inventory.rules.ShareRules;
import dev.roundtrip.runtime.kafka.PartitionContext;
import dev.roundtrip.runtime.kafka.Worker;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Topics;
import java.time.Instant;

/**
 * With several partitions, moves each event that concerns inventory from its order's partition to
 * its warehouse's. A hold that is due makes the trip back and forth, so that its expiry queues up
 * behind any confirmation that shipping has already sent.
 */
final class Relay implements Worker {
  private static final String HOLD_DUE = "HoldDue";

  private final PartitionContext partition;

  Relay(PartitionContext partition) {
    this.partition = partition;
  }

  static Event askToExpire(Hold hold, Instant now) {
    return ShareRules.message(hold, HOLD_DUE, null, null, hold.context(), now);
  }

  static boolean asksToExpire(Event event) {
    return event.type().equals(HOLD_DUE) && event.step().equals(Route.INVENTORY);
  }

  void hear(Event event) {
    if (HoldRules.concerns(event)) {
      pass(HoldRules.needsBody(event) ? event : event.withBody(new Relayed()));
    }
  }

  /** If it is dropped here, the warehouse asks again. */
  void holdDue(Event due) {
    if (partition.caughtUpOn(Topics.SHIPMENTS)) {
      pass(due);
    }
  }

  private void pass(Event event) {
    partition.publish(Topics.INVENTORY_WORK, event.context().warehouse(), event);
  }
}
