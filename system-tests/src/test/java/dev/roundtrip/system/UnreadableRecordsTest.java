package dev.roundtrip.system;

import static dev.roundtrip.system.Shop.eventually;
import static dev.roundtrip.system.Shop.order;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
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
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Corrupt bytes are set aside. Bytes that might be valid are waited for. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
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
  void anIdThatNoReleasePublishedIsCorrupt() {
    var junk = write("payments", "junk", HexFormat.of().parseHex("00000003E7010203"));

    assertThat(header(letterFor(junk), "error")).contains("no release has published schema 999");
    assertOrdersGoOn("after-unknown-id");
  }

  @Test
  void anOversizedRecordIsPointedTo() {
    byte[] huge = new byte[9 << 20];
    String topic = kafka.named(Topics.PAYMENTS);
    var withHeader = new ProducerRecord<>(topic, "junk", new byte[] {1});
    withHeader.headers().add("junk", huge);

    var value = letterFor(write("payments", "junk", huge));
    var key = letterFor(write("payments", "k".repeat(huge.length), new byte[] {1}));

    assertThat(List.of(value, key)).allMatch(letter -> letter.value().length == 0);
    assertThat(header(value, "omitted-bytes")).isEqualTo("9437184");
    assertThat(letterFor(write(withHeader)).value()).containsExactly(1);
    assertOrdersGoOn("after-oversized");
  }

  @Test
  void junkOnTheTopicsThatQuestionsFollowGetsADeadLetter() {
    for (String topic : List.of("stock", "qa-catalog")) {
      var letter = letterFor(write(topic, "junk", "not Avro".getBytes(UTF_8)));

      assertThat(header(letter, "reader")).isEqualTo("roundtrip.qa");
      assertThat(letter.value()).asString(UTF_8).isEqualTo("not Avro");
    }
  }

  @Test
  void theRegistryKnowsANewerReleasesIds() {
    write(Topics.SCHEMAS, "901", Topics.SHIPMENTS.codec().schema().toString().getBytes(UTF_8));

    assertThat(shop.get("/registry/schemas/ids/901/versions").text())
        .contains("roundtrip.shipments-value");
    assertThat(shop.get("/registry/subjects/roundtrip.shipments-value/versions/latest").text())
        .contains("\"id\":901");
    assertThat(shop.get("/registry/schemas/ids/902/versions").status()).isEqualTo(404);
  }

  /** It stops its readers for good, so it comes last. */
  @Test
  @Order(Integer.MAX_VALUE)
  void anUnknownStandingIsWaitedForOnlyIfANewerReleaseWroteIt() {
    Instant now = Instant.now();
    Event event =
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
    byte[] known = kafka.format(Topics.STEPS).encode(event);
    byte[] unknown =
        new String(known, ISO_8859_1).replace("WORKING", "RESTING").getBytes(ISO_8859_1);
    write(Topics.SCHEMAS, "900", Topics.STEPS.codec().schema().toString().getBytes(UTF_8));

    assertThat(header(letterFor(write("steps", "elsewhere", unknown)), "error"))
        .contains("standing");
    write("steps", "elsewhere", ByteBuffer.wrap(known).putInt(1, 900).array());
    assertOrdersGoOn("beside-a-newer-release");

    write("steps", "elsewhere", ByteBuffer.wrap(unknown).putInt(1, 900).array());
    eventually()
        .untilAsserted(
            () ->
                assertThat(shop.get("/health/ready").text())
                    .contains("DOWN", "schema 900", "standing", "Upgrade"));
  }

  private static void assertOrdersGoOn(String id) {
    assertThat(shop.place(order(id, "MUG", 1)).get("status").asText()).isEqualTo("COMPLETED");
  }

  private static ConsumerRecord<String, byte[]> letterFor(RecordMetadata origin) {
    List<ConsumerRecord<String, byte[]>> found = new ArrayList<>();
    try (var reader = kafka.reader(Map.of("fetch.max.wait.ms", 10))) {
      reader.assign(List.of(new TopicPartition(kafka.named(Topics.DEAD_LETTERS), 0)));
      eventually()
          .pollInSameThread()
          .until(
              () -> {
                reader.poll(Duration.ofMillis(100)).forEach(found::add);
                found.removeIf(
                    letter ->
                        !header(letter, "topic").equals(origin.topic())
                            || !header(letter, "offset").equals(Long.toString(origin.offset())));
                return !found.isEmpty();
              });
    }
    return found.get(0);
  }

  private static RecordMetadata write(String topic, String key, byte[] value) {
    return write(new ProducerRecord<>(kafka.named(topic), key, value));
  }

  /** Compressed, so that Kafka takes a record that is larger than its limit. */
  private static RecordMetadata write(ProducerRecord<String, byte[]> record) {
    Map<String, Object> config = kafka.clientConfig();
    config.putAll(Map.of("compression.type", "gzip", "max.request.size", 16 << 20));
    try (var writer =
        new KafkaProducer<>(config, new StringSerializer(), new ByteArraySerializer())) {
      return assertThat(writer.send(record)).succeedsWithin(Duration.ofMinutes(1)).actual();
    }
  }

  private static String header(ConsumerRecord<?, ?> letter, String name) {
    return new String(letter.headers().lastHeader(name).value(), UTF_8);
  }
}
