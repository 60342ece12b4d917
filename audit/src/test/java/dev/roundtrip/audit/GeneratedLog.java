package dev.roundtrip.audit;

import dev.roundtrip.base.Settings;
import dev.roundtrip.topics.Kafka;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * Fills an empty Kafka with a long history, to time {@code roundtrip audit} on. One order in ten is
 * refunded. The arguments are Kafka's address and the number of orders.
 */
public final class GeneratedLog {
  private static final int ORDERS_PER_TRANSACTION = 500;

  private GeneratedLog() {}

  public static void main(String[] arguments) {
    Settings settings =
        Settings.of(Map.of("kafka.bootstrap.servers", arguments[0], "topics.partitions", "1"));
    int orders = Integer.parseInt(arguments[1]);
    new Kafka(settings).prepareTopics();
    TestLog log = new TestLog();
    log.setMugs(2L * orders, 2L * orders + 100, 2L * orders + 100);
    Settings likeAService =
        settings
            .with("kafka.transactional.id", "generated")
            .with("kafka.compression.type", "lz4")
            .with("kafka.batch.size", "131072");
    try (var writer = new Kafka(likeAService).writer()) {
      writer.initTransactions();
      for (int number = 1; number <= orders; number++) {
        log.now = log.now.plusSeconds(1);
        TestLog.Saga order = log.place("ORD-" + number);
        if (number % 10 == 0) {
          order.failToShip().unwind();
        } else {
          order.succeed();
        }
        if (number % ORDERS_PER_TRANSACTION == 0 || number == orders) {
          writer.beginTransaction();
          for (var record : log.records) {
            var unused =
                writer.send(new ProducerRecord<>(record.topic(), record.key(), record.value()));
          }
          writer.commitTransaction();
          log.records.clear();
        }
      }
    }
  }
}
