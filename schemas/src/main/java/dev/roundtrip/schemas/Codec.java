package dev.roundtrip.schemas;

import org.apache.avro.Schema;
import org.apache.avro.generic.IndexedRecord;
import org.apache.avro.specific.SpecificRecord;

/** Turns a topic's values into Avro records and back. */
public interface Codec<V> {
  /** The schema that this release writes. */
  Schema schema();

  /** The schema to read with, when the bytes were written with {@code writer}. */
  default Schema readerFor(Schema writer) {
    return schema();
  }

  IndexedRecord toAvro(V value);

  V fromAvro(IndexedRecord avro);

  /** For a topic whose values are generated classes as they are. */
  static <V extends SpecificRecord> Codec<V> of(Class<V> type, Schema schema) {
    return new Codec<>() {
      @Override
      public Schema schema() {
        return schema;
      }

      @Override
      public IndexedRecord toAvro(V value) {
        return value;
      }

      @Override
      public V fromAvro(IndexedRecord avro) {
        return type.cast(avro);
      }
    };
  }
}
