package dev.roundtrip.audit.backup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.audit.log.Decoder;
import dev.roundtrip.avro.ChargeStarted;
import dev.roundtrip.avro.OrderPlaced;
import dev.roundtrip.avro.Reserved;
import dev.roundtrip.avro.StockShort;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.ReleasedSchemas;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Standing;
import dev.roundtrip.schemas.Topic;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.schemas.WireFormat;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class DependenciesTest {
  private static final TopicPartition ORDERS = new TopicPartition("orders", 0);
  private static final TopicPartition DETAILS = new TopicPartition("order-details", 0);
  private static final TopicPartition INVENTORY = new TopicPartition("inventory", 0);
  private static final TopicPartition OTHER_INVENTORY = new TopicPartition("inventory", 1);
  private static final TopicPartition PAYMENTS = new TopicPartition("payments", 0);

  private final Dependencies dependencies = new Dependencies(new Decoder(new ReleasedSchemas()));
  private final Map<TopicPartition, Long> ends = new HashMap<>();

  @Test
  void anEffectGoesWithItsCauseWhateverTheClocksSayAndTakesAlongAllBehindIt() {
    String first = place("A", 100);
    String late = place("B", 900);
    reserve(INVENTORY, "A", first, 1, 200);
    String reserved = reserve(INVENTORY, "B", late, 2, 300);
    say(PAYMENTS, "B", Route.PAYMENT, reserved, 50, new ChargeStarted("pi_B"));
    say(PAYMENTS, "older", Route.PAYMENT, "older/inventory/1", 60, new ChargeStarted("pi_1"));

    assertThat(cutWith(ORDERS, 1)).isEqualTo(Map.of(ORDERS, 1L, INVENTORY, 1L, PAYMENTS, 0L));
  }

  @Test
  void anOrderAndItsDetailsAreKeptTogetherOrNotAtAll() {
    for (String orderId : List.of("A", "B")) {
      place(orderId, 100);
      add(Topics.ORDER_DETAILS, DETAILS, orderId, 100, new byte[1]);
    }

    assertThat(cutWith(DETAILS, 1)).isEqualTo(Map.of(ORDERS, 1L, DETAILS, 1L));
  }

  @Test
  void aWarehousesChangesHaveNoGapEvenIfItsClockWentBack() {
    reserve(INVENTORY, "A", null, 7, 200);
    reserve(OTHER_INVENTORY, "B", null, 6, 100);
    reserve(OTHER_INVENTORY, "C", null, 8, 150);

    assertThat(cutWith(INVENTORY, 0)).isEqualTo(Map.of(INVENTORY, 0L, OTHER_INVENTORY, 1L));
  }

  @Test
  void whatAWarehouseSaidWithoutANumberFollowsItsEarlierChanges() {
    reserve(INVENTORY, "A", null, 7, 200);
    say(OTHER_INVENTORY, "B", Route.INVENTORY, null, 199, new StockShort(List.of()));
    say(OTHER_INVENTORY, "C", Route.INVENTORY, null, 201, new StockShort(List.of()));

    assertThat(cutWith(INVENTORY, 0)).isEqualTo(Map.of(INVENTORY, 0L, OTHER_INVENTORY, 1L));
  }

  private Map<TopicPartition, Long> cutWith(TopicPartition partition, long end) {
    ends.put(partition, end);
    return dependencies.closedWithin(ends);
  }

  private String place(String orderId, long time) {
    return say(ORDERS, orderId, Route.ORDER, null, time, new OrderPlaced(List.of(), "test"));
  }

  private String reserve(
      TopicPartition on, String orderId, @Nullable String cause, long change, long time) {
    return say(on, orderId, Route.INVENTORY, cause, time, new Reserved(List.of(), change));
  }

  private String say(
      TopicPartition on,
      String orderId,
      String step,
      @Nullable String cause,
      long time,
      SpecificRecord body) {
    Instant at = Instant.ofEpochMilli(time);
    Context context = new Context(1, "JPY", "main", at, null, Map.of());
    Event event =
        new Event(
            orderId,
            step,
            1,
            cause,
            at,
            body.getSchema().getName(),
            Signal.DONE,
            Standing.DONE,
            null,
            null,
            Route.STANDARD,
            null,
            context,
            body);
    Topic<Event> topic = Topics.of(step);
    add(topic, on, orderId, time, new WireFormat<>(topic, new ReleasedSchemas()).encode(event));
    return event.id();
  }

  private void add(Topic<?> topic, TopicPartition on, String key, long time, byte[] value) {
    dependencies.add(
        topic,
        new ConsumerRecord<>(
            on.topic(),
            on.partition(),
            ends.merge(on, 1L, Long::sum) - 1,
            time,
            TimestampType.CREATE_TIME,
            0,
            0,
            key,
            value,
            new RecordHeaders(),
            Optional.empty()));
  }
}
