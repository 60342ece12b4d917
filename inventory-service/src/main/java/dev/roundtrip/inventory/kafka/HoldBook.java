package dev.roundtrip.inventory.kafka;

import dev.roundtrip.inventory.rules.Hold;
import dev.roundtrip.runtime.kafka.OrderTimers;
import dev.roundtrip.runtime.kafka.PartitionState;
import dev.roundtrip.runtime.kafka.StoredTimers;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One partition's holds, with the timers and the shortages that follow from them. */
final class HoldBook {
  final Holds holds;
  final Shortages shortages;
  final OrderTimers timers;

  /** Of the holds that wait for a buyer, until they are due. */
  final StoredTimers longTimers;

  /** The holds whose requests to their shares a rebuild has lost. */
  final StoredTimers lostRounds;

  HoldBook(PartitionState partition) {
    this.holds = new Holds(partition);
    this.shortages = new Shortages(partition, holds);
    this.timers = new OrderTimers(partition);
    this.longTimers = new StoredTimers(partition, "hold");
    this.lostRounds = new StoredTimers(partition, "round");
    timers
        .orderIds()
        .forEach(orderId -> timers.keep(orderId, holds.get(orderId).flatMap(Hold::expiresAt)));
  }

  void store(@Nullable Hold before, Hold hold) {
    boolean waitsForBuyer = hold.context().payBy() != null;
    boolean expiresSoon = hold.expiresAt().isPresent() && !waitsForBuyer;
    holds.put(before, hold, expiresSoon);
    shortages.holdChanged(before, hold);
    if (waitsForBuyer) {
      longTimers.move(
          hold.key(), before == null ? Optional.empty() : before.expiresAt(), hold.expiresAt());
    }
    if (expiresSoon) {
      timers.keep(hold.key(), hold.expiresAt());
    } else if (hold.expiresAt().isEmpty()) {
      timers.drop(hold.key());
    }
  }
}
