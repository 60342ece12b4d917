package dev.roundtrip.runtime.kafka;

import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;

/** The sorted bytes under a {@link StateTable}. */
interface TableStore {
  byte @Nullable [] get(String key);

  /** Null deletes. */
  void put(String key, byte @Nullable [] value);

  /** Both ends are included. */
  KeyValueIterator<String, byte[]> range(String from, String to);

  static TableStore of(KeyValueStore<String, byte[]> store) {
    return new TableStore() {
      @Override
      public byte @Nullable [] get(String key) {
        return store.get(key);
      }

      @Override
      public void put(String key, byte @Nullable [] value) {
        store.put(key, value);
      }

      @Override
      public KeyValueIterator<String, byte[]> range(String from, String to) {
        return store.range(from, to);
      }
    };
  }
}
