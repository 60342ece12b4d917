package dev.roundtrip.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import kafka.server.KafkaConfig;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedBrokerTest {
  private static final int PARTITIONS = 8;

  @Test
  void aTransactionThatTheLastRunLeftOpenIsEndedOnEveryPartition(@TempDir Path data)
      throws Exception {
    Properties settings = new Properties();
    try (EmbeddedBroker broker =
            EmbeddedBroker.start(
                data,
                0,
                config -> {
                  settings.putAll(config);
                  // This run must not end the transaction itself.
                  config.put(
                      "transaction.abort.timed.out.transaction.cleanup.interval.ms", "900000");
                });
        Admin admin = Admin.create(Map.of("bootstrap.servers", broker.address()))) {
      admin.createTopics(List.of(new NewTopic("events", PARTITIONS, (short) 1))).all().get();
      leaveATransactionOpen(broker);
      assertThat(readableEnd(admin, 0)).isZero();
    }
    assertThat(KafkaConfig.configDef().names()).containsAll(settings.stringPropertyNames());

    try (EmbeddedBroker broker = EmbeddedBroker.start(data, 0);
        Admin admin = Admin.create(Map.of("bootstrap.servers", broker.address()))) {
      await()
          .atMost(Duration.ofSeconds(90))
          .ignoreExceptions()
          .untilAsserted(
              () -> {
                for (int partition = 0; partition < PARTITIONS; partition++) {
                  assertThat(readableEnd(admin, partition))
                      .as("a record and a marker")
                      .isEqualTo(2);
                }
              });
    }
  }

  private static void leaveATransactionOpen(EmbeddedBroker broker) throws Exception {
    Map<String, Object> config =
        Map.of(
            "bootstrap.servers",
            broker.address(),
            "transactional.id",
            "dead",
            "transaction.timeout.ms",
            1);
    var producer = new KafkaProducer<>(config, new StringSerializer(), new StringSerializer());
    producer.initTransactions();
    producer.beginTransaction();
    for (int partition = 0; partition < PARTITIONS; partition++) {
      producer.send(new ProducerRecord<>("events", partition, "key", "value")).get();
    }
    producer.close(Duration.ZERO);
  }

  private static long readableEnd(Admin admin, int number) throws Exception {
    TopicPartition partition = new TopicPartition("events", number);
    return admin
        .listOffsets(
            Map.of(partition, OffsetSpec.latest()),
            new ListOffsetsOptions(IsolationLevel.READ_COMMITTED))
        .partitionResult(partition)
        .get()
        .offset();
  }
}
