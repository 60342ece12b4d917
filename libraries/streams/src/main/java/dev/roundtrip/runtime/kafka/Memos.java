package dev.roundtrip.runtime.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roundtrip.avro.Memo;
import dev.roundtrip.base.Formats;
import dev.roundtrip.schemas.Topics;

/**
 * Puts on the record what a worker knows and no event tells, in the worker's open transaction. A
 * running service never reads it: only a {@link DerivedPartition#memos derivation} does.
 *
 * <p>All of an application's partitions share the keys, and the newest value of each is kept for
 * ever, so neither may hold personal data. Format 1 does not know the topic. Memos can therefore be
 * written before an upgrade is finished, but an older instance will not have kept them up.
 */
public final class Memos<V> {
  private final PartitionContext partition;
  private final String prefix;
  private final StoredType<V> type;

  Memos(PartitionContext partition, String application, StoredType<V> type) {
    this.partition = partition;
    this.prefix = prefixOf(application) + type.name() + '/';
    this.type = type;
  }

  static String prefixOf(String application) {
    return application + '/';
  }

  public void put(String key, V value) {
    String stored = new String(type.write(value, Formats.CURRENT), UTF_8);
    partition.publish(Topics.MEMOS, prefix + key, new Memo(stored));
  }

  public void delete(String key) {
    partition.publish(Topics.MEMOS, prefix + key, null);
  }
}
