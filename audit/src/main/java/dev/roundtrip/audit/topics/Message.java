package dev.roundtrip.audit.topics;

import dev.roundtrip.audit.log.Position;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One record of a topic, decoded, with personal data masked.
 *
 * @param type the event's; {@code Unreadable} for corrupt bytes, {@code Tombstone} for no value
 * @param data the rest of the record
 */
public record Message(
    String topic,
    int partition,
    long offset,
    Instant time,
    String type,
    @Nullable String orderId,
    @Nullable String key,
    @Nullable String step,
    @Nullable String id,
    @Nullable String causeId,
    Map<String, Object> data) {
  public Position position() {
    return new Position(topic, partition, offset);
  }
}
