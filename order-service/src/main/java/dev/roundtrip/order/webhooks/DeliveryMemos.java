package dev.roundtrip.order.webhooks;

import dev.roundtrip.runtime.kafka.Memos;
import dev.roundtrip.runtime.kafka.OrderTimers;
import dev.roundtrip.runtime.kafka.PartitionContext;
import dev.roundtrip.runtime.kafka.StoredType;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.topics.Kafka;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * Puts on the record which notices have been delivered: those up to a position, apart from the ones
 * that are listed as undelivered. Format 1 would not keep this up, so it begins once the upgrade is
 * finished.
 */
final class DeliveryMemos {
  /**
   * How far one partition's notices have been taken. It names no offset, so it stays true when they
   * are copied onto another number of partitions.
   *
   * @param time the timestamp of the last one's record
   * @param ids those with that very timestamp
   */
  record Position(int partitions, int partition, Instant time, List<String> ids) {
    boolean isAbout(String orderId) {
      return Kafka.partitionOf(orderId, partitions) == partition;
    }

    boolean isPast(String noticeId, Instant recordTime) {
      return recordTime.isBefore(time) || ids.contains(noticeId);
    }
  }

  static final StoredType<Position> POSITION_MEMO = StoredType.of("position", Position.class);

  /** The order's id, by the notice's. */
  static final StoredType<String> UNDELIVERED_MEMO = StoredType.of("undelivered", String.class);

  private final PartitionContext partition;
  private final int partitions;
  private final TakenNotices taken;
  private final Memos<Position> positions;
  private final Memos<String> undelivered;
  private final List<String> lastIds = new ArrayList<>();
  private Instant lastTime = Instant.EPOCH;
  private boolean begun;
  private boolean moved;

  DeliveryMemos(PartitionContext partition, int partitions, TakenNotices taken) {
    this.partition = partition;
    this.partitions = partitions;
    this.taken = taken;
    this.positions = partition.memos(POSITION_MEMO);
    this.undelivered = partition.memos(UNDELIVERED_MEMO);
    this.begun = taken.onRecord();
  }

  void took(String orderId, String noticeId) {
    if (!partition.recordTime().equals(lastTime)) {
      lastTime = partition.recordTime();
      lastIds.clear();
    }
    lastIds.add(noticeId);
    if (begun) {
      undelivered.put(noticeId, orderId);
      moved = true;
    }
  }

  /** A rebuild may have left the memo, so it is deleted even before this has begun. */
  void delivered(String noticeId) {
    if (partition.upgrade().finished(Part.FORMAT)) {
      undelivered.delete(noticeId);
    }
  }

  /** Comes before any notice is sent, so that none is delivered ahead of the position. */
  void tick(Outbox outbox, OrderTimers waiting) {
    if (!begun
        && partition.upgrade().finished(Part.FORMAT)
        && (!lastIds.isEmpty() || partition.caughtUpOn(Topics.ORDER_NOTICES))) {
      for (String orderId : waiting.orderIds()) {
        outbox.idsOf(orderId).forEach(noticeId -> undelivered.put(noticeId, orderId));
      }
      lastTime = lastIds.isEmpty() ? partition.now() : lastTime;
      taken.putOnRecord();
      begun = true;
      moved = true;
    }
    if (moved) {
      moved = false;
      positions.put(
          partitions + "/" + partition.number(),
          new Position(partitions, partition.number(), lastTime, lastIds));
    }
  }
}
