package dev.roundtrip.runtime.step;

import dev.roundtrip.avro.Prompt;
import dev.roundtrip.runtime.kafka.PartitionContext;
import dev.roundtrip.runtime.kafka.StateTable;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.stream.Stream;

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
  private long peekedTo;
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
    this.peekedTo = offset;
  }

  void tick(Instant now) {
    fetch(offset, now, this::take);
  }

  /** In place of {@link #tick}: shows the new prompts, and leaves them to be taken later. */
  void peek(Instant now, Consumer<Prompt> glance) {
    fetch(
        peekedTo,
        now,
        batch -> {
          ours(batch).forEach(glance);
          peekedTo = batch.next();
        });
  }

  private void fetch(long from, Instant now, Consumer<Batch> reader) {
    if (fetching || !FeedReader.passed(PAUSE, lastFetch, now)) {
      return;
    }
    fetching = true;
    lastFetch = now;
    Batch none = new Batch(List.of(), from);
    var unused =
        source
            .from(partition.number(), from)
            .exceptionally(triedAgainSoon -> none)
            .thenAccept(
                batch ->
                    partition.post(
                        () -> {
                          fetching = false;
                          reader.accept(batch);
                        }));
  }

  private Stream<Prompt> ours(Batch batch) {
    return batch.prompts().stream().filter(prompt -> prompt.getStep().equals(step));
  }

  private void take(Batch batch) {
    ours(batch).forEach(look);
    peekedTo = batch.next();

    if (batch.next() != offset) {
      offset = batch.next();
      cursors.put(OFFSET, Long.toString(offset));
    }
  }
}
