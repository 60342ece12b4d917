package dev.roundtrip.runtime.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.nio.ByteBuffer;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The last changelog record that a store holds: its offset, and a hash that no other record has.
 *
 * <p>Each transaction ends with a <em>stamp</em>, a random value under one key that belongs to no
 * table, so the witness is usually a stamp. Format 1 writes none, and never reads that key.
 */
record Witness(long offset, UUID hash) {
  static final String STAMP_KEY = "~stamp";

  /** A JSON text, like every other value in a changelog. */
  static byte[] newStamp() {
    return ("\"" + UUID.randomUUID() + "\"").getBytes(UTF_8);
  }

  static Witness ofStamp(long offset, byte[] stamp) {
    return new Witness(offset, UUID.nameUUIDFromBytes(stamp));
  }

  static Witness of(long offset, long timestamp, String key, byte @Nullable [] value) {
    byte[] content = requireNonNullElse(value, new byte[0]);
    if (key.equals(STAMP_KEY)) {
      return ofStamp(offset, content);
    }
    String whole = timestamp + " " + key + " " + UUID.nameUUIDFromBytes(content);
    return new Witness(offset, UUID.nameUUIDFromBytes(whole.getBytes(UTF_8)));
  }

  static Witness decode(byte[] bytes) {
    ByteBuffer buffer = ByteBuffer.wrap(bytes);
    return new Witness(buffer.getLong(), new UUID(buffer.getLong(), buffer.getLong()));
  }

  byte[] encode() {
    return ByteBuffer.allocate(3 * Long.BYTES)
        .putLong(offset)
        .putLong(hash.getMostSignificantBits())
        .putLong(hash.getLeastSignificantBits())
        .array();
  }
}
