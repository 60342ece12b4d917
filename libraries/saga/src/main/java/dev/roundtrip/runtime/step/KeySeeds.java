package dev.roundtrip.runtime.step;

import static java.util.stream.Collectors.toMap;

import dev.roundtrip.runtime.kafka.DerivedPartition;
import dev.roundtrip.runtime.kafka.PartitionContext;
import dev.roundtrip.runtime.kafka.StateTable;
import dev.roundtrip.runtime.kafka.StoredType;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.topics.Kafka;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.IntSupplier;

/**
 * What sets this installation's {@link Work#key keys} apart from another's. An order's time of
 * placing would do that too, but an order that is sent again after a restore has another.
 *
 * <p>Each partition draws a seed of its own. After a change of partitions, an order id still takes
 * the seed of the partition that it had when they were drawn.
 */
final class KeySeeds {
  private static final StoredType<Seed> SEED_TABLE = StoredType.of("key-seed", Seed.class);

  /** By any clock, no order that has its key already is placed later than this after a draw. */
  private static final Duration LEAD = Duration.ofMinutes(10);

  /**
   * One partition's.
   *
   * @param partitions how many there were
   * @param from orders that were placed before this have the keys of format 1
   */
  record Seed(String value, int partitions, Instant from) {}

  private final PartitionContext partition;
  private final StateTable<Seed> table;
  private final Map<String, Seed> seeds;

  KeySeeds(PartitionContext partition) {
    this.partition = partition;
    this.table = partition.table(SEED_TABLE);
    this.seeds =
        new HashMap<>(table.entries().collect(toMap(Map.Entry::getKey, Map.Entry::getValue)));
  }

  static void derive(DerivedPartition partition, int partitions) {
    StateTable<Seed> table = partition.table(SEED_TABLE);
    partition
        .memos(SEED_TABLE)
        .entries()
        .filter(
            memo ->
                memo.getValue().partitions() != partitions
                    || memo.getKey().equals(Integer.toString(partition.number())))
        .forEach(memo -> table.put(memo.getKey(), memo.getValue()));
  }

  /** Format 1 would go on with an order under another key, so this waits for the upgrade. */
  void drawOnce(RunStore store, IntSupplier partitions) {
    if (seeds.isEmpty() && partition.upgrade().finished(Part.FORMAT)) {
      Instant from =
          store.checkoutsAfter(null, 1).isEmpty() ? Instant.EPOCH : partition.now().plus(LEAD);
      Seed drawn = new Seed(UUID.randomUUID().toString(), partitions.getAsInt(), from);
      String name = Integer.toString(partition.number());
      seeds.put(name, drawn);
      table.put(name, drawn);
      partition.memos(SEED_TABLE).put(name, drawn);
    }
  }

  Work seeded(Work work) {
    for (var each : seeds.entrySet()) {
      Seed seed = each.getValue();
      if (Kafka.partitionOf(work.orderId(), seed.partitions()) == Integer.parseInt(each.getKey())
          && !work.context().placedAt().isBefore(seed.from())) {
        return work.seeded(seed.value());
      }
    }
    return work;
  }
}
