package dev.roundtrip.schemas;

import org.apache.avro.Schema;

/** Gives schemas the ids that stand in front of each record's bytes. */
public interface SchemaRegistry {
  /** The id of the schema that this release writes to the topic. */
  int idOf(Topic<?> topic);

  /**
   * The schema with this id.
   *
   * @throws UnknownSchemaException if it cannot be had now; it may be later
   * @throws CorruptRecordException if no release has ever had it
   */
  Schema schemaOf(int id);

  /** Whether the schema with this id came with a later release than this one. */
  default boolean isNewer(int id, Schema schema) {
    return id > ReleasedSchemas.ALL.size();
  }
}
