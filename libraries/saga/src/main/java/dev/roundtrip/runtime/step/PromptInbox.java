package dev.roundtrip.runtime.step;

import dev.roundtrip.avro.Prompt;
import dev.roundtrip.runtime.kafka.PartitionContext;
import dev.roundtrip.runtime.kafka.StateTable;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;

/**
 * Takes one partition's prompts, and stores its offset in the transaction that acts on them.
 *
 * <p>The topic is not a source of the step's stage. Instances of format 1 share the consumer group
 * during an upgrade, and Streams fails a task that is assigned a topic unknown to its topology.
 * While such an instance owns a partition, it reads the provider itself and the prompts wait here.
 */
final class PromptInbox {
  private static final String OFFSET = "prompts";
  private static final Duration PAUSE = Duration.ofSeconds(1);

  /** Some committed prompts, and the offset that follows them. */
  record Batch(List<Prompt> prompts, long next) {}

  /** Where the prompts are kept. */
  @FunctionalInterface
  interface Source extends AutoCloseable {
    /** The offset that asks only where the prompts end. */
    long END = -1;

    CompletionStage<Batch> from(int partition, long offset);

    @Override
    default void close() {}
  }

  private final String step;
  private final Source source;
  private final PartitionContext partition;
  private final StateTable<String> cursors;
  private final Consumer<Prompt> look;
  private long offset;
  private Instant lastFetch = Instant.EPOCH;
  private boolean fetching;

  PromptInbox(
      String step,
      Source source,
      PartitionContext partition,
      StateTable<String> cursors,
      Consumer<Prompt> look) {
    this.step = step;
    this.source = source;
    this.partition = partition;
    this.cursors = cursors;
    this.look = look;
    this.offset = cursors.get(OFFSET).map(Long::valueOf).orElse(0L);
  }

  void tick(Instant now) {
    if (fetching || !FeedReader.passed(PAUSE, lastFetch, now)) {
      return;
    }
    fetching = true;
    lastFetch = now;
    Batch none = new Batch(List.of(), offset);
    var unused =
        source
            .from(partition.number(), offset)
            .exceptionally(triedAgainSoon -> none)
            .thenAccept(batch -> partition.post(() -> take(batch)));
  }

  private void take(Batch batch) {
    fetching = false;
    batch.prompts().stream().filter(prompt -> prompt.getStep().equals(step)).forEach(look);

    if (batch.next() != offset) {
      offset = batch.next();
      cursors.put(OFFSET, Long.toString(offset));
    }
  }
}
