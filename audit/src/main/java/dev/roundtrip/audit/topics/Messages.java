package dev.roundtrip.audit.topics;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.audit.log.Decoder;
import dev.roundtrip.schemas.CorruptRecordException;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Retention;
import dev.roundtrip.schemas.SchemaRegistry;
import dev.roundtrip.schemas.Topic;
import dev.roundtrip.schemas.Topics;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.avro.Schema;
import org.apache.avro.generic.IndexedRecord;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Turns records into what a person may see of them. */
final class Messages {
  private static final String MASK = "***";

  /** On an erasable topic only these are shown, so a field that is added later starts masked. */
  private static final Set<String> NOT_PERSONAL =
      Set.of(
          "orderId",
          "revision",
          "lines",
          "sku",
          "quantity",
          "goods",
          "amount",
          "currency",
          "warehouse",
          "shippingAddress",
          "country",
          "parcel",
          "weightGrams",
          "lengthMm",
          "widthMm",
          "heightMm");

  /** A question as a customer typed it, which may hold anything. */
  private static final String CUSTOMERS_WORDS = "wording";

  /** What a {@link Message} has as its own fields. */
  private static final List<String> HEADINGS =
      List.of("id", "causeId", "orderId", "step", "time", "type");

  /**
   * The order's event in a record, if it is one. The message is several times as large, so it is
   * made only when the record has had its wait in the queue.
   */
  record Decoded(@Nullable Event event, Supplier<Message> message) {}

  private final Decoder decoder;

  Messages(SchemaRegistry registry) {
    decoder = new Decoder(registry);
  }

  <V> Decoded decode(Topic<V> topic, ConsumerRecord<String, byte[]> record) {

    if (record.value() == null) {
      return plain(record, "Tombstone", Map.of());
    }
    V value;
    try {
      value = decoder.decode(topic, record.value());
    } catch (CorruptRecordException e) {
      return plain(
          record,
          "Unreadable",
          Map.of("error", requireNonNull(e.getMessage()), "bytes", record.value().length));
    }
    return new Decoded(
        value instanceof Event event ? event : null, () -> message(topic, record, value));
  }

  private static <V> Message message(
      Topic<V> topic, ConsumerRecord<String, byte[]> record, V value) {
    IndexedRecord avro = topic.codec().toAvro(value);
    // A memo may be the key of the fingerprints.
    Map<String, Object> data =
        fields(avro, topic.retention() == Retention.ERASABLE || topic.equals(Topics.MEMOS));
    Message message =
        new Message(
            record.topic(),
            record.partition(),
            record.offset(),
            data.get("time") instanceof Instant time
                ? time
                : Instant.ofEpochMilli(record.timestamp()),
            requireNonNullElse(text(data, "type"), avro.getSchema().getName()),
            text(data, "orderId"),
            record.key(),
            text(data, "step"),
            text(data, "id"),
            text(data, "causeId"),
            data);
    HEADINGS.forEach(data::remove);
    return message;
  }

  private static Decoded plain(
      ConsumerRecord<String, byte[]> record, String type, Map<String, Object> data) {
    return new Decoded(
        null,
        () ->
            new Message(
                record.topic(),
                record.partition(),
                record.offset(),
                Instant.ofEpochMilli(record.timestamp()),
                type,
                null,
                record.key(),
                null,
                null,
                null,
                data));
  }

  private static @Nullable String text(Map<String, Object> data, String name) {
    return data.get(name) instanceof String text ? text : null;
  }

  private static Map<String, Object> fields(IndexedRecord record, boolean personal) {
    Map<String, Object> fields = new LinkedHashMap<>();
    for (Schema.Field field : record.getSchema().getFields()) {
      Object value = record.get(field.pos());
      if (value != null) {
        fields.put(
            field.name(),
            (personal ? !NOT_PERSONAL.contains(field.name()) : field.name().equals(CUSTOMERS_WORDS))
                ? MASK
                : plainValue(value, personal));
      }
    }
    return fields;
  }

  private static Object plainValue(Object value, boolean personal) {
    if (value instanceof IndexedRecord record) {
      return fields(record, personal);
    }
    if (value instanceof List<?> items) {
      return items.stream().map(item -> plainValue(item, personal)).toList();
    }
    if (value instanceof Map<?, ?> map) {
      Map<String, Object> entries = new TreeMap<>();
      map.forEach((key, item) -> entries.put(key.toString(), plainValue(item, personal)));
      return entries;
    }
    return value instanceof Number || value instanceof Boolean || value instanceof Instant
        ? value
        : value.toString();
  }
}
