package dev.roundtrip.runtime.kafka;

import dev.roundtrip.runtime.Upgrade;
import java.time.Instant;

/**
 * One partition's tables. A class that needs no more than this serves both a live {@link Worker}
 * and a {@link Deriver}, so that its indexes are kept by the same code in both.
 */
public interface PartitionState {
  int number();

  /** It stands still during one record or tick. */
  Instant now();

  /** The offset of the record that is being handled. */
  long offset();

  Upgrade upgrade();

  /** One named part of this partition's store. Ask once for each type. */
  <V> StateTable<V> table(StoredType<V> type);
}
