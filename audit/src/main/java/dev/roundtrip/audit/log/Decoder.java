package dev.roundtrip.audit.log;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.schemas.CorruptRecordException;
import dev.roundtrip.schemas.SchemaRegistry;
import dev.roundtrip.schemas.Topic;
import dev.roundtrip.schemas.UnknownSchemaException;
import dev.roundtrip.schemas.WireFormat;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Reads values of any topic. Unlike a service, it does not wait for a schema that is unknown. */
public final class Decoder {
  private final SchemaRegistry registry;
  private final Map<String, WireFormat<?>> formats = new ConcurrentHashMap<>();
  private final Map<Integer, Schema> schemas = new ConcurrentHashMap<>();

  public Decoder(SchemaRegistry registry) {
    this.registry = new AskedOnce(registry);
  }

  /**
   * Safe to call from several threads.
   *
   * @throws CorruptRecordException if the value cannot be read, for whatever reason
   */
  @SuppressWarnings("unchecked") // Each format is stored under its own topic's name.
  public <V> V decode(Topic<V> topic, byte @Nullable [] value) {
    try {
      return (V)
          formats
              .computeIfAbsent(topic.name(), name -> new WireFormat<>(topic, registry))
              .decode(requireNonNullElse(value, new byte[0]));
    } catch (UnknownSchemaException e) {
      throw new CorruptRecordException(requireNonNull(e.getMessage()));
    }
  }

  /**
   * The id in front of the value, if the rest is one whole record of that schema and the schema is
   * one of the topic's. This costs far less than decoding.
   *
   * @throws UnknownSchemaException if the schema cannot be had now
   */
  OptionalInt schemaIdOf(Topic<?> topic, byte[] value) {
    try {
      int id = WireFormat.schemaId(value);
      Schema schema = schemaOf(id);
      boolean belongs = schema.getFullName().equals(topic.codec().schema().getFullName());
      return belongs && WireFormat.fits(schema, value) ? OptionalInt.of(id) : OptionalInt.empty();
    } catch (CorruptRecordException e) {
      return OptionalInt.empty();
    }
  }

  Schema schemaOf(int id) {
    return schemas.computeIfAbsent(id, registry::schemaOf);
  }

  /** A lookup that fails is slow, and a history may hold the same id a million times. */
  private static final class AskedOnce implements SchemaRegistry {
    private final SchemaRegistry registry;
    private final Map<Integer, RuntimeException> failures = new ConcurrentHashMap<>();

    AskedOnce(SchemaRegistry registry) {
      this.registry = registry;
    }

    @Override
    public int idOf(Topic<?> topic) {
      return registry.idOf(topic);
    }

    @Override
    public Schema schemaOf(int id) {
      RuntimeException failure = failures.get(id);
      if (failure != null) {
        throw failure;
      }
      try {
        return registry.schemaOf(id);
      } catch (UnknownSchemaException | CorruptRecordException e) {
        failures.put(id, e);
        throw e;
      }
    }

    @Override
    public boolean isNewer(int id, Schema schema) {
      return registry.isNewer(id, schema);
    }
  }
}
