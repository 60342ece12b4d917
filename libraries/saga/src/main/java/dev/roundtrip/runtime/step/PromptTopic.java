package dev.roundtrip.runtime.step;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.avro.Prompt;
import dev.roundtrip.runtime.step.PromptInbox.Batch;
import dev.roundtrip.schemas.CorruptRecordException;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.schemas.UnknownSchemaException;
import dev.roundtrip.topics.Kafka;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Fetches prompts from Kafka on a thread of its own. Each partition has one fetch at a time. */
public final class PromptTopic implements PromptInbox.Source {
  private static final Logger LOG = LoggerFactory.getLogger(PromptTopic.class);
  private static final Duration MAX_WAIT = Duration.ofSeconds(5);

  private final Kafka kafka;
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(
          task -> {
            Thread daemon = new Thread(task, "prompts");
            daemon.setDaemon(true);
            return daemon;
          });
  private @Nullable KafkaConsumer<String, byte[]> consumer;
  private boolean failing;

  public PromptTopic(Kafka kafka) {
    this.kafka = kafka;
  }

  @Override
  public CompletionStage<Batch> from(int partition, long offset) {
    return CompletableFuture.completedFuture(
            new TopicPartition(kafka.named(Topics.PROMPTS), partition))
        .thenApplyAsync(prompts -> fetchOrWarn(prompts, offset), thread);
  }

  private Batch fetchOrWarn(TopicPartition prompts, long offset) {
    try {
      Batch batch = fetch(prompts, offset);
      failing = false;
      return batch;
    } catch (KafkaException | UnknownSchemaException e) {
      if (!failing) {
        LOG.warn("The prompts on {} wait until they can be read: {}", prompts, e.getMessage());
      }
      failing = true;
      throw e;
    }
  }

  private Batch fetch(TopicPartition partition, long offset) {
    if (consumer == null) {
      consumer = kafka.reader();
    }
    consumer.assign(List.of(partition));
    long end = requireNonNull(consumer.endOffsets(List.of(partition), MAX_WAIT).get(partition));
    if (offset == END) {
      return new Batch(List.of(), end);
    }
    if (end <= offset) {
      // A topic that ends before the offset has been made anew.
      return new Batch(List.of(), end == offset ? offset : 0);
    }
    consumer.seek(partition, offset);
    List<Prompt> prompts = new ArrayList<>();
    for (ConsumerRecord<String, byte[]> record : consumer.poll(MAX_WAIT)) {
      try {
        prompts.add(
            kafka.format(Topics.PROMPTS).decode(requireNonNullElse(record.value(), new byte[0])));
      } catch (CorruptRecordException e) {
        LOG.warn(
            "The record at {}@{} is no prompt: {}", partition, record.offset(), e.getMessage());
      }
    }
    return new Batch(prompts, consumer.position(partition, MAX_WAIT));
  }

  @Override
  public void close() {
    if (!thread.isShutdown()) {
      thread.execute(
          () -> {
            if (consumer != null) {
              consumer.close();
            }
          });
      thread.shutdown();
    }
  }
}
