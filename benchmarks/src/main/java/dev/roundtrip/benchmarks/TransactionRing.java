package dev.roundtrip.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.base.Settings;
import dev.roundtrip.topics.Kafka;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;

/**
 * The least that Kafka must do for an order. Four plain clients pass one byte twice round a ring of
 * topics. Each transaction holds the byte, a changelog record and the offset, as a service's does.
 * The first of the eight is a plain write, so this is less than any order takes.
 */
final class TransactionRing implements AutoCloseable {
  private static final int SERVICES = 4;
  private static final int WRITES_OF_AN_ORDER = 8;
  private static final String EXIT = "ring-exit";
  private static final Duration POLL = Duration.ofMillis(100);

  private final Kafka kafka;
  private final KafkaProducer<String, byte[]> entrance;
  private final Map<String, CompletableFuture<Boolean>> underWay = new ConcurrentHashMap<>();
  private final List<CompletableFuture<Void>> relays = new ArrayList<>();
  private volatile boolean closing;

  TransactionRing(Settings settings) {
    kafka = new Kafka(settings);
    try (Admin admin = kafka.admin()) {
      List<NewTopic> topics =
          IntStream.range(0, SERVICES)
              .boxed()
              .flatMap(service -> Stream.of(inputOf(service), changelogOf(service), EXIT))
              .distinct()
              .map(name -> new NewTopic(name, 1, (short) 1))
              .toList();
      admin.createTopics(topics).all().toCompletionStage().toCompletableFuture().join();
    }
    entrance = kafka.writer(Map.of("linger.ms", 0));
    IntStream.range(0, SERVICES)
        .forEach(
            service ->
                relays.add(
                    CompletableFuture.runAsync(
                        () -> relay(service), task -> new Thread(task).start())));
  }

  /** Completes when the last of its transactions is committed. */
  CompletableFuture<Boolean> pass() {
    String key = UUID.randomUUID().toString();
    CompletableFuture<Boolean> passed = new CompletableFuture<>();
    underWay.put(key, passed);
    var unused = entrance.send(new ProducerRecord<>(inputOf(0), key, new byte[] {1}));
    return passed.orTimeout(1, TimeUnit.MINUTES);
  }

  private void relay(int service) {
    String name = inputOf(service);
    Map<String, Object> reading = new HashMap<>(kafka.clientConfig());
    reading.putAll(
        Map.of(
            "group.id",
            name,
            "isolation.level",
            "read_committed",
            "auto.offset.reset",
            "earliest",
            "enable.auto.commit",
            false));
    try (var consumer =
            new KafkaConsumer<>(reading, new StringDeserializer(), new ByteArrayDeserializer());
        var producer =
            kafka.writer(
                Map.of("transactional.id", name, "linger.ms", 100, "retry.backoff.ms", 10))) {
      producer.initTransactions();
      consumer.subscribe(List.of(name));
      while (!closing) {
        ConsumerRecords<String, byte[]> records = consumer.poll(POLL);
        if (!records.isEmpty()) {
          producer.beginTransaction();
          records.forEach(record -> forward(record, service, producer));
          producer.flush();
          producer.sendOffsetsToTransaction(records.nextOffsets(), consumer.groupMetadata());
          producer.commitTransaction();
          records.forEach(this::completeIfLast);
        }
      }
    }
  }

  private static void forward(
      ConsumerRecord<String, byte[]> record, int service, KafkaProducer<String, byte[]> producer) {
    byte writes = (byte) (record.value()[0] + 1);
    String next = writes == WRITES_OF_AN_ORDER ? EXIT : inputOf((service + 1) % SERVICES);
    for (String topic : List.of(next, changelogOf(service))) {
      var unused = producer.send(new ProducerRecord<>(topic, record.key(), new byte[] {writes}));
    }
  }

  private void completeIfLast(ConsumerRecord<String, byte[]> record) {
    if (record.value()[0] + 1 == WRITES_OF_AN_ORDER) {
      requireNonNull(underWay.remove(record.key())).complete(true);
    }
  }

  private static String inputOf(int service) {
    return "ring-" + service;
  }

  private static String changelogOf(int service) {
    return inputOf(service) + "-changelog";
  }

  @Override
  public void close() {
    closing = true;
    relays.forEach(CompletableFuture::join);
    entrance.close();
  }
}
