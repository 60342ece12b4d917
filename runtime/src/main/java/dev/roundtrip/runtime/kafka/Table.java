package dev.roundtrip.runtime.kafka;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.roundtrip.runtime.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;

/**
 * Immutable values by key, as JSON, in one part of a partition's store. All of a service's tables
 * share that store, because each changelog that a transaction touches adds a sync. Recent values
 * are also kept as objects, within a fixed budget.
 */
public final class Table<V> {
  private static final int MAX_RECENT_BYTES = 4 * 1024 * 1024;
  private static final int BYTES_PER_ENTRY = 100;
  private static final ObjectMapper STORED =
      ((JsonMapper) Json.MAPPER)
          .rebuild()
          .enable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
          .disable(SerializationFeature.WRITE_DATE_TIMESTAMPS_AS_NANOSECONDS)
          .disable(DeserializationFeature.READ_DATE_TIMESTAMPS_AS_NANOSECONDS)
          .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
          .build();

  private record Recent<V>(V value, int bytes) {}

  private final KeyValueStore<String, byte[]> store;
  private final String name;
  private final String prefix;
  private final ObjectReader reader;
  private final ObjectWriter writer;
  private final Runnable onWrite;
  private final Map<String, Recent<V>> recent = new LinkedHashMap<>(16, 0.75f, true);
  private long recentBytes;

  Table(KeyValueStore<String, byte[]> store, String name, Class<V> type, Runnable onWrite) {
    this.store = store;
    this.name = name;
    this.prefix = name + '/';
    this.reader = STORED.readerFor(type);
    this.writer = STORED.writerFor(type);
    this.onWrite = onWrite;
  }

  public Optional<V> get(String key) {
    Recent<V> known = recent.get(key);
    if (known != null) {
      return Optional.of(known.value());
    }
    byte[] json = store.get(prefix + key);
    return json == null ? Optional.empty() : Optional.of(remember(key, read(json), json));
  }

  /** Writes a value that will be read again soon. */
  public void put(String key, V value) {
    remember(key, value, write(key, value));
  }

  /** Writes a value that may never be read again. */
  public void putAway(String key, V value) {
    write(key, value);
    forget(key);
  }

  public void delete(String key) {
    store.put(prefix + key, null);
    onWrite.run();
    forget(key);
  }

  /**
   * Up to {@code limit} entries whose keys start with {@code start} and sort after {@code after}.
   */
  public List<Map.Entry<String, V>> scan(String start, @Nullable String after, int limit) {
    List<Map.Entry<String, V>> found = new ArrayList<>();
    String from = after != null && Keys.ORDER.compare(after, start) > 0 ? after : start;
    // The store sorts by UTF-8 bytes, in which the last code point comes last.
    String to =
        start.isEmpty()
            ? name + '0'
            : prefix + start + Character.toString(Character.MAX_CODE_POINT);
    if (Keys.ORDER.compare(prefix + from, to) > 0) {
      return found;
    }
    try (var entries = store.range(prefix + from, to)) {
      while (found.size() < limit && entries.hasNext()) {
        var entry = entries.next();
        String key = entry.key.substring(prefix.length());
        if (!key.equals(after)) {
          found.add(Map.entry(key, read(entry.value)));
        }
      }
    }
    return found;
  }

  private byte[] write(String key, V value) {
    try {
      byte[] json = writer.writeValueAsBytes(value);
      store.put(prefix + key, json);
      onWrite.run();
      return json;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private V read(byte[] json) {
    try {
      return reader.readValue(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private V remember(String key, V value, byte[] json) {
    Recent<V> entry = new Recent<>(value, json.length + BYTES_PER_ENTRY);
    Recent<V> replaced = recent.put(key, entry);
    recentBytes += entry.bytes() - (replaced == null ? 0 : replaced.bytes());
    while (recentBytes > MAX_RECENT_BYTES) {
      forget(recent.keySet().iterator().next());
    }
    return value;
  }

  /**
   * Stops keeping a value as an object. Kept longer, it would only burden the garbage collector.
   */
  public void forget(String key) {
    Recent<V> gone = recent.remove(key);
    recentBytes -= gone == null ? 0 : gone.bytes();
  }
}
