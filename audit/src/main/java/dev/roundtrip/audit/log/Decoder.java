package dev.roundtrip.audit.log;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.schemas.CorruptRecordException;
import dev.roundtrip.schemas.SchemaRegistry;
import dev.roundtrip.schemas.Topic;
import dev.roundtrip.schemas.UnknownSchemaException;
import dev.roundtrip.schemas.WireFormat;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Reads values of any topic. Unlike a service, it does not wait for a schema that is unknown. */
public final class Decoder {
  private final SchemaRegistry registry;
  private final Map<String, WireFormat<?>> formats = new ConcurrentHashMap<>();
  private final Map<Integer, String> unknownSchemas = new ConcurrentHashMap<>();

  public Decoder(SchemaRegistry registry) {
    this.registry = registry;
  }

  /**
   * Safe to call from several threads.
   *
   * @throws CorruptRecordException if the value cannot be read, for whatever reason
   */
  @SuppressWarnings("unchecked") // Each format is stored under its own topic's name.
  public <V> V decode(Topic<V> topic, byte @Nullable [] value) {
    byte[] bytes = requireNonNullElse(value, new byte[0]);
    int id = WireFormat.schemaId(bytes);
    if (!unknownSchemas.containsKey(id)) {
      try {
        return (V)
            formats
                .computeIfAbsent(topic.name(), name -> new WireFormat<>(topic, registry))
                .decode(bytes);
      } catch (UnknownSchemaException e) {
        unknownSchemas.put(id, requireNonNull(e.getMessage()));
      }
    }
    throw new CorruptRecordException(requireNonNull(unknownSchemas.get(id)));
  }
}
