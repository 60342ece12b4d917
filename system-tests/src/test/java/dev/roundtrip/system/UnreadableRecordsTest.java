package dev.roundtrip.system;

import static dev.roundtrip.system.Shop.eventually;
import static dev.roundtrip.system.Shop.order;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.avro.StepStarted;
import dev.roundtrip.base.Settings;
import dev.roundtrip.cli.server.Dev;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Standing;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.topics.Kafka;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Corrupt bytes are set aside. Bytes that might be valid are waited for. */
class UnreadableRecordsTest {
  private static Dev dev;
  private static Shop shop;
  private static Kafka kafka;

  @BeforeAll
  static void start() {
    dev = Dev.start(Settings.of(Map.of()), Folders.next(), 0, 0);
    shop = new Shop(dev.url());
    kafka = new Kafka(Settings.of(Map.of("kafka.bootstrap.servers", dev.kafka())));
    shop.setStock("MUG", 100);
  }

  @AfterAll
  static void stop() {
    dev.close();
  }

  @Test
  void aCorruptRecordGoesToTheDeadLettersAndOrdersGoOn() {
    write(Topics.ORDERS.name(), "junk", "not Avro".getBytes(UTF_8));
    write(Topics.ORDER_DETAILS.name(), "junk", "1-1 Secret Street".getBytes(UTF_8));

    assertThat(shop.place(order("after-junk", "MUG", 1)).get("status").asText())
        .isEqualTo("COMPLETED");

    List<String> letters = new ArrayList<>();
    try (var reader = kafka.reader()) {
      reader.assign(List.of(new TopicPartition(kafka.named(Topics.DEAD_LETTERS), 0)));
      eventually()
          .pollInSameThread()
          .untilAsserted(
              () -> {
                reader
                    .poll(Duration.ofMillis(100))
                    .forEach(
                        letter ->
                            letters.add(
                                header(letter, "reader")
                                    + " "
                                    + header(letter, "topic")
                                    + " "
                                    + new String(letter.value(), UTF_8)));
                assertThat(letters)
                    .contains(
                        "roundtrip.inventory-service roundtrip.orders not Avro",
                        "roundtrip.payment-service roundtrip.order-details ");
              });
    }
    assertThat(letters).noneMatch(letter -> letter.contains("Secret"));
  }

  @Test
  void aRecordWithAnUnknownSchemaIsWaitedFor() {
    Instant now = Instant.now();
    Event newer =
        new Event(
            "elsewhere",
            "gift-wrap",
            1,
            null,
            now,
            "StepStarted",
            Signal.NOTE,
            Standing.WORKING,
            null,
            null,
            Route.STANDARD,
            null,
            new Context(0, "JPY", "main", now, null, Map.of()),
            new StepStarted());
    write(
        Topics.STEPS.name(),
        "elsewhere",
        ByteBuffer.wrap(kafka.format(Topics.STEPS).encode(newer)).putInt(1, 900).array());

    eventually()
        .untilAsserted(
            () ->
                assertThat(shop.get("/health/ready").text())
                    .contains("DOWN", "schema 900 is not in roundtrip.schemas"));
    write(Topics.SCHEMAS, "900", Topics.STEPS.codec().schema().toString().getBytes(UTF_8));

    eventually().until(() -> shop.get("/health/ready").status() == 200);
    assertThat(shop.place(order("after-upgrade", "MUG", 1)).get("status").asText())
        .isEqualTo("COMPLETED");
  }

  private static void write(String topic, String key, byte[] value) {
    try (var writer = kafka.writer()) {
      assertThat(writer.send(new ProducerRecord<>(kafka.named(topic), key, value)))
          .succeedsWithin(Duration.ofMinutes(1));
    }
  }

  private static String header(ConsumerRecord<?, ?> letter, String name) {
    return new String(letter.headers().lastHeader(name).value(), UTF_8);
  }
}
