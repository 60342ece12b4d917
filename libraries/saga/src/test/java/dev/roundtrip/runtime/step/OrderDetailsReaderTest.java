package dev.roundtrip.runtime.step;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.base.Settings;
import dev.roundtrip.broker.EmbeddedBroker;
import dev.roundtrip.schemas.Details;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.topics.Kafka;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OrderDetailsReaderTest {
  private static final Instant NOON = Instant.parse("2026-01-01T12:00:00Z");
  private static final int SEVERAL_POLLS = 1200;

  @Test
  void detailsAreFoundByTheirTimeWhateverTheClockDid(@TempDir Path data) throws IOException {
    try (EmbeddedBroker broker = EmbeddedBroker.start(data, 0)) {
      Kafka kafka =
          new Kafka(
              Settings.of(
                  Map.of("kafka.bootstrap.servers", broker.address(), "topics.partitions", "1")));
      kafka.prepareTopics();
      try (var writer = kafka.writer()) {
        var unusedFirst = writer.send(details(kafka, "revised", NOON));
        for (int second = 0; second < SEVERAL_POLLS; second++) {
          var unused = writer.send(details(kafka, "at-" + second, NOON.plusSeconds(second)));
        }
        var unused = writer.send(details(kafka, "clock-set-back", NOON));
        unused = writer.send(details(kafka, "revised", NOON, 4));
      }
      OrderDetailsReader reader = new OrderDetailsReader(kafka);

      assertThat(read(reader, "at-7", NOON.plusSeconds(7))).startsWith("at-7", "at-8");
      assertThat(read(reader, "clock-set-back", NOON)).startsWith("clock-set-back");
      assertThat(read(reader, "erased", NOON)).isEmpty();
      assertThat(read(reader, "not-yet-there", NOON.plusSeconds(SEVERAL_POLLS))).isEmpty();
      try (OrderDetailsCache cache = new OrderDetailsCache(reader)) {
        assertThat(cache.get("revised", 0, Details.Revision.asPlaced(NOON)).join().revision())
            .isEqualTo(1);
        assertThat(cache.get("revised", 0, new Details.Revision(4, NOON)).join().revision())
            .isEqualTo(4);
      }
    }
  }

  private static List<String> read(OrderDetailsReader reader, String orderId, Instant placedAt) {
    List<String> found = new ArrayList<>();
    reader.readFrom(
        orderId, 0, Details.Revision.asPlaced(placedAt), read -> found.add(read.order().orderId()));
    return found;
  }

  private static ProducerRecord<String, byte[]> details(Kafka kafka, String orderId, Instant time) {
    return details(kafka, orderId, time, 1);
  }

  private static ProducerRecord<String, byte[]> details(
      Kafka kafka, String orderId, Instant time, int revision) {
    Order order =
        new Order(
            orderId, List.of(Line.of("MUG", 1)), 5000, "JPY", "main", "pm_1", null, null, null);
    return new ProducerRecord<>(
        kafka.named(Topics.ORDER_DETAILS),
        0,
        time.toEpochMilli(),
        orderId,
        kafka.format(Topics.ORDER_DETAILS).encode(new Details(order, revision, Map.of())));
  }
}
