package dev.roundtrip.order.webhooks;

import dev.roundtrip.runtime.kafka.PartitionState;
import dev.roundtrip.runtime.kafka.StateTable;
import dev.roundtrip.runtime.kafka.StoredType;
import java.time.Instant;

/** How far a partition's notices have been taken, so that lost offsets send none of them again. */
final class TakenNotices {
  private static final StoredType<Long> TAKEN_TABLE = StoredType.of("taken", Long.class);
  private static final String OFFSET = "offset";
  private static final String TIME = "time";
  private static final String ON_RECORD = "on-record";

  private final StateTable<Long> highest;

  TakenNotices(PartitionState partition) {
    highest = partition.table(TAKEN_TABLE);
  }

  /**
   * Whether the notice is new. The offset alone would not tell, because a topic that is made again
   * counts from zero; its notices are known by their later time.
   */
  boolean add(long offset, Instant time) {
    long latest = highest.get(TIME).orElse(Long.MIN_VALUE);
    if (offset <= highest.get(OFFSET).orElse(-1L) && time.toEpochMilli() <= latest) {
      return false;
    }
    highest.put(OFFSET, offset);
    highest.put(TIME, Math.max(latest, time.toEpochMilli()));
    return true;
  }

  /** Whether the {@link DeliveryMemos} have begun. */
  boolean onRecord() {
    return highest.get(ON_RECORD).isPresent();
  }

  void putOnRecord() {
    highest.put(ON_RECORD, 1L);
  }
}
