package dev.roundtrip.runtime.kafka;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.base.SteadyClock;
import java.time.Duration;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Checks a store's {@link Witness} against one partition of its changelog.
 *
 * <p>A reader of committed records that finds the witness at its offset has shown that the store
 * holds a prefix of this very log, and that its last transaction was not aborted. And since all
 * stamps share a key, compaction removes a stamp before it drops any tombstone of a later stamped
 * transaction: while the stamp is there, so are the deletions that the store has yet to see.
 *
 * <p>Every method throws {@link TimeoutException} if Kafka cannot say now.
 */
final class ChangelogProof implements AutoCloseable {
  private static final Duration MAX_WAIT = Duration.ofSeconds(10);
  private static final Duration POLL = Duration.ofMillis(100);

  /** A stamp is followed by its transaction's marker, which takes an offset too. */
  private static final int STAMP_AND_MARKER = 2;

  private final Changelog changelog;
  private final TopicPartition partition;
  private final Consumer<String, byte[]> reader;
  private Iterator<ConsumerRecord<String, byte[]>> fetched = Collections.emptyIterator();
  private long end;

  /** A new consumer each time, since one that has outlived a restore distrusts the old leaders. */
  ChangelogProof(Changelog changelog, int partition) {
    this.changelog = changelog;
    this.partition = new TopicPartition(changelog.name(), partition);
    this.reader =
        changelog
            .kafka()
            .reader(
                Map.of(
                    "fetch.max.wait.ms", 0, "default.api.timeout.ms", (int) MAX_WAIT.toMillis()));
    reader.assign(List.of(this.partition));
  }

  /** For a store that is open, and has been following the changelog. */
  boolean holds(Witness witness) {
    return find(witness) != null;
  }

  /** For a store that has been closed, while an instance of format 1 may have written. */
  boolean holdsWithAllLaterDeletions(Witness witness) {
    ConsumerRecord<String, byte[]> record = find(witness);
    if (record == null) {
      return false;
    }
    long following = witness.offset() + STAMP_AND_MARKER;
    return end <= following
        || (Witness.STAMP_KEY.equals(record.key()) && unbrokenToAStamp(following))
        || tooRecentForALoss(record);
  }

  /** Half a tombstone's life, to allow for clocks that differ. */
  private boolean tooRecentForALoss(ConsumerRecord<?, ?> record) {
    return Math.abs(SteadyClock.SYSTEM.millis() - record.timestamp())
        < changelog.keepsDeletionsFor().toMillis() / 2;
  }

  private @Nullable ConsumerRecord<String, byte[]> find(Witness witness) {
    end = requireNonNull(reader.endOffsets(List.of(partition)).get(partition));
    reader.seek(partition, witness.offset());
    fetched = Collections.emptyIterator();
    ConsumerRecord<String, byte[]> record = next();
    return record != null
            && record.key() != null
            && Witness.of(record.offset(), record.timestamp(), record.key(), record.value())
                .equals(witness)
        ? record
        : null;
  }

  private boolean unbrokenToAStamp(long from) {
    for (long offset = from; ; offset++) {
      ConsumerRecord<String, byte[]> record = next();
      if (record == null || record.offset() != offset) {
        return false;
      }
      if (Witness.STAMP_KEY.equals(record.key())) {
        return true;
      }
    }
  }

  private @Nullable ConsumerRecord<String, byte[]> next() {
    long began = System.nanoTime();
    while (!fetched.hasNext() && reader.position(partition) < end) {
      if (System.nanoTime() - began > MAX_WAIT.toNanos()) {
        throw new TimeoutException(partition + " cannot be read now");
      }
      fetched = reader.poll(POLL).iterator();
    }
    return fetched.hasNext() ? fetched.next() : null;
  }

  @Override
  public void close() {
    reader.close();
  }
}
