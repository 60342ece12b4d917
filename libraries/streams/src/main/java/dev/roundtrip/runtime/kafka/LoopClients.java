package dev.roundtrip.runtime.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.KafkaClientSupplier;

/**
 * Streams has no hooks around its polls and commits, so its clients tell the {@link CommitLoop}.
 *
 * <p>They assume, and {@code CommitAssumptionsTest} checks, that:
 *
 * <ul>
 *   <li>Streams polls and commits through these clients, on the stream thread;
 *   <li>a commit by a fenced producer throws, and nothing of its transaction is ever read;
 *   <li>Kafka refuses offsets from a member that has left its group;
 *   <li>a commit that gets no answer throws {@link TimeoutException}, and any other {@link
 *       KafkaException} ends the thread, whose successor has none of its uncommitted writes.
 * </ul>
 */
final class LoopClients implements KafkaClientSupplier {
  @Override
  public Admin getAdmin(Map<String, Object> config) {
    return Admin.create(config);
  }

  @Override
  @SuppressWarnings("unchecked") // A proxy of a generic interface is raw.
  public Consumer<byte[], byte[]> getConsumer(Map<String, Object> config) {
    Consumer<byte[], byte[]> consumer = getRestoreConsumer(config);
    InvocationHandler handler =
        (proxy, method, arguments) ->
            method.getName().equals("poll")
                ? CommitLoop.ofThisThread().poll(consumer, (Duration) arguments[0])
                : callThroughWakeUps(consumer, method, arguments);
    return (Consumer<byte[], byte[]>)
        Proxy.newProxyInstance(
            getClass().getClassLoader(), new Class<?>[] {Consumer.class}, handler);
  }

  /** A wake-up meant for a poll can land on the call after it, which is then made again. */
  private static Object callThroughWakeUps(
      Consumer<?, ?> consumer, Method method, Object[] arguments) throws Throwable {
    while (true) {
      try {
        return method.invoke(consumer, arguments);
      } catch (InvocationTargetException e) {
        if (!(e.getCause() instanceof WakeupException)) {
          throw requireNonNull(e.getCause());
        }
      }
    }
  }

  @Override
  public Consumer<byte[], byte[]> getRestoreConsumer(Map<String, Object> config) {
    return new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
  }

  @Override
  public Consumer<byte[], byte[]> getGlobalConsumer(Map<String, Object> config) {
    return getRestoreConsumer(config);
  }

  @Override
  public Producer<byte[], byte[]> getProducer(Map<String, Object> config) {
    return new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer()) {
      @Override
      public void sendOffsetsToTransaction(
          Map<TopicPartition, OffsetAndMetadata> offsets, ConsumerGroupMetadata group) {
        dieOnTimeout(
            () ->
                super.sendOffsetsToTransaction(
                    offsets.isEmpty() ? someCommittedOffset() : offsets, group));
      }

      @Override
      public void commitTransaction() {
        CommitLoop.ofThisThread().requireWritten();
        dieOnTimeout(super::commitTransaction);
        CommitLoop.ofThisThread().committed();
      }

      @Override
      public void abortTransaction() {
        CommitLoop.ofThisThread().aborted();
        super.abortTransaction();
      }
    };
  }

  /**
   * After a timeout Streams rolls back only the tasks that had offsets to commit. One that has only
   * answered requests would keep writes that Kafka may never get; a new thread rolls back them all.
   */
  private static void dieOnTimeout(Runnable partOfCommit) {
    try {
      partOfCommit.run();
    } catch (TimeoutException e) {
      throw new KafkaException("A commit timed out, so its outcome is unknown", e);
    }
  }

  /**
   * Kafka fences an instance that has lost its partitions when it commits offsets. One that has
   * only answered requests has none to commit, and would go unchecked; so it repeats an old one.
   */
  private static Map<TopicPartition, OffsetAndMetadata> someCommittedOffset() {
    Consumer<?, ?> consumer = CommitLoop.ofThisThread().consumer();
    for (TopicPartition input : consumer.assignment()) {
      while (true) {
        try {
          return Map.of(
              input,
              requireNonNullElse(
                  consumer.committed(Set.of(input)).get(input), new OffsetAndMetadata(0)));
        } catch (WakeupException meantForAPoll) {
          // Ask again.
        }
      }
    }
    throw new CommitFailedException("This instance has no partitions any more.");
  }
}
