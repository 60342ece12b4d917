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
   */
  Schema schemaOf(int id);
}
