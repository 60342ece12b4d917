package dev.roundtrip.runtime.kafka;

import static dev.roundtrip.runtime.kafka.CounterApp.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.base.Settings;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.topics.Kafka;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.admin.AbortTransactionSpec;
import org.apache.kafka.clients.admin.ProducerState;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;

class ReadinessTest extends OnOneBroker {
  @Test
  void aServiceThatIsRestoringIsNotReady() {
    try (CounterApp app = start("a")) {
      app.add("n");
    }
    CompletableFuture<Void> restored = new CompletableFuture<>();
    ClientHooks.ON_RESTORE.put(changelog, record -> restored.join());

    try (CounterApp app = start("b")) {
      try {
        eventually().until(app::notReady, why -> why.contains("restoring"));
      } finally {
        restored.complete(null);
      }
      assertThat(app.ready().stage.live).isNotEmpty();
    }
  }

  /**
   * To a partition and its readers, a marker that is lost and one that never comes are the same.
   */
  @Test
  void aHangingTransactionIsNamedWithTheCommandThatClearsIt() throws Exception {
    Settings settings =
        settings().with("topics.prefix", "hung.").with("kafka.transaction.timeout.ms", "1000");
    TopicPartition input = new TopicPartition("hung." + Topics.STEPS.name(), 0);
    Map<String, Object> config = new Kafka(CounterApp.on(broker.address())).clientConfig();
    config.putAll(Map.of("transactional.id", "hung", "transaction.timeout.ms", 900_000));
    var producer = new KafkaProducer<>(config, new StringSerializer(), new StringSerializer());
    try (CounterApp app = start("a", settings).ready()) {
      producer.initTransactions();
      producer.beginTransaction();
      producer.send(new ProducerRecord<>(input.topic(), "key", "value")).get();
      producer.close(Duration.ZERO);

      String command = "abort --topic %s --partition 0 --start-offset 0".formatted(input.topic());
      eventually().until(app::notReady, why -> why.endsWith(command));

      ProducerState open =
          admin
              .describeProducers(List.of(input))
              .partitionResult(input)
              .get()
              .activeProducers()
              .get(0);
      admin
          .abortTransaction(
              new AbortTransactionSpec(
                  input,
                  open.producerId(),
                  (short) open.producerEpoch(),
                  open.coordinatorEpoch().orElse(0)))
          .all()
          .get();
      app.ready();
    }
  }
}
