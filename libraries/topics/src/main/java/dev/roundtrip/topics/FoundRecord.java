package dev.roundtrip.topics;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roundtrip.schemas.Retention;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/**
 * A record as it was found, and where.
 *
 * @param topic with the shop's prefix
 */
@SuppressWarnings("ArrayRecordComponent") // It is passed on and never compared.
public record FoundRecord(
    String topic,
    Retention retention,
    int partition,
    long offset,
    @Nullable String key,
    byte @Nullable [] value) {
  /** The header of a dead letter that only points to its record: the size of the record's value. */
  public static final String OMITTED_BYTES = "omitted-bytes";

  /** With these bounds any letter fits its topic. The record's own headers are never copied. */
  private static final int MAX_COPIED_BYTES = Kafka.MAX_RECORD_BYTES / 2;

  private static final int MAX_KEY_LENGTH = 1024;

  /** What is too large stays where it is, and so does what may be personal and must be erasable. */
  ProducerRecord<String, byte[]> deadLetter(String to, String reader, String error) {
    int size = value == null ? 0 : value.length;
    boolean keyFits = key == null || key.length() <= MAX_KEY_LENGTH;
    boolean copied = keyFits && size <= MAX_COPIED_BYTES && retention != Retention.ERASABLE;
    var letter = new ProducerRecord<>(to, keyFits ? key : null, copied ? value : new byte[0]);
    Headers headers = letter.headers();
    add(headers, "reader", reader);
    add(headers, "topic", topic);
    add(headers, "partition", partition);
    add(headers, "offset", offset);
    add(headers, "error", error);
    if (!copied) {
      add(headers, OMITTED_BYTES, size);
    }
    return letter;
  }

  private static void add(Headers headers, String name, Object value) {
    headers.add(name, value.toString().getBytes(UTF_8));
  }

  @Override
  public String toString() {
    return topic + "-" + partition + "@" + offset;
  }
}
