package dev.roundtrip.order.webhooks;

import dev.roundtrip.avro.OrderNotice;
import dev.roundtrip.order.webhooks.DeliveryMemos.Position;
import dev.roundtrip.order.webhooks.WebhookWorker.Notice;
import dev.roundtrip.runtime.kafka.Derivation;
import dev.roundtrip.runtime.kafka.DerivedPartition;
import dev.roundtrip.runtime.kafka.Deriver;
import dev.roundtrip.runtime.kafka.OrderTimers;
import dev.roundtrip.runtime.kafka.StateTable;
import dev.roundtrip.schemas.Topics;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Derives which of a partition's notices have yet to be delivered. */
final class OutboxDeriver implements Deriver {
  private final DerivedPartition partition;
  private final Outbox outbox;
  private final OrderTimers timers;
  private final TakenNotices taken;
  private final StateTable<String> undelivered;
  private final List<Position> positions = new ArrayList<>();
  private long unknown;

  private OutboxDeriver(DerivedPartition partition) {
    this.partition = partition;
    this.outbox = new Outbox(partition);
    this.timers = new OrderTimers(partition);
    this.taken = new TakenNotices(partition);
    this.undelivered = partition.memos(DeliveryMemos.UNDELIVERED_MEMO);
    partition.memos(DeliveryMemos.POSITION_MEMO).forEach((key, each) -> positions.add(each));
  }

  static Derivation<OutboxDeriver> derivation() {
    return Derivation.of(OutboxDeriver::new)
        .folds(Topics.ORDER_NOTICES, OutboxDeriver::notice)
        .ignoring("taken", "gone");
  }

  private void notice(OrderNotice notice) {
    taken.add(partition.offset(), notice.getTime());
    String orderId = notice.getOrderId();
    List<Position> known = positions.stream().filter(each -> each.isAbout(orderId)).toList();
    if (known.isEmpty()) {
      unknown++;
    } else if (undelivered.get(notice.getId()).isPresent()
        || known.stream().noneMatch(each -> each.isPast(notice.getId(), partition.now()))) {
      outbox.add(orderId, new Notice(notice.getId(), notice.getBody()));
      timers.keep(orderId, Optional.empty());
    }
  }

  @Override
  public void folded() {
    if (unknown > 0) {
      partition.warn(
          "The record does not say whether the %d webhooks of partition %d were delivered, so none of them is sent again. See them with: roundtrip topics tail --topic order-notices --from-start"
              .formatted(unknown, partition.number()));
    }
    undelivered.forEach(
        (noticeId, orderId) -> {
          if (partition.owns(orderId) && outbox.idsOf(orderId).noneMatch(noticeId::equals)) {
            partition.warn(
                "A webhook about the order %s was not delivered, and is no longer on order-notices. Tell its receiver by hand."
                    .formatted(orderId));
          }
        });
  }
}
