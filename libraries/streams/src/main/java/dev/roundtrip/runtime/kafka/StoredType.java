package dev.roundtrip.runtime.kafka;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.ObjectWriter;
import dev.roundtrip.base.Formats;
import dev.roundtrip.base.Json;
import dev.roundtrip.schemas.Since;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/**
 * Declares what one {@link StateTable} holds. Each is a constant, where StoredStateTest finds it.
 *
 * <p>A value is written in the oldest format that holds it whole, so that instances of the release
 * before can run beside this one. Format 1 is plain JSON. A later format puts its number in front,
 * as in <code>v2 {...}</code>, which no older reader can mistake for JSON.
 *
 * <p>To add an optional component or an enum constant, mark it with {@link Since}. For any other
 * change, use {@link #reshapedIn}.
 */
public final class StoredType<V> {
  private record Reshaping(UnaryOperator<JsonNode> upgrade, UnaryOperator<JsonNode> downgrade) {}

  private final String name;
  private final Class<V> type;
  private final NavigableMap<Integer, Reshaping> reshapings;
  private final FormatNeeded needed;
  private final ObjectReader reader;
  private final ObjectWriter writer;

  private StoredType(String name, Class<V> type, NavigableMap<Integer, Reshaping> reshapings) {
    this.name = name;
    this.type = type;
    this.reshapings = reshapings;
    this.needed = FormatNeeded.of(type);
    this.reader = Json.STORED.readerFor(type);
    this.writer = Json.STORED.writerFor(type);
  }

  /** The name is the prefix of the table's keys, and can never change. */
  public static <V> StoredType<V> of(String name, Class<V> type) {
    return new StoredType<>(name, type, new TreeMap<>());
  }

  /**
   * Says that a format renamed, removed or retyped something.
   *
   * @param upgrade turns the JSON of the format before into this one's
   * @param downgrade turns it back, for as long as the upgrade is unfinished
   */
  public StoredType<V> reshapedIn(
      int format, UnaryOperator<JsonNode> upgrade, UnaryOperator<JsonNode> downgrade) {
    NavigableMap<Integer, Reshaping> all = new TreeMap<>(reshapings);
    all.put(format, new Reshaping(upgrade, downgrade));
    return new StoredType<>(name, type, all);
  }

  public String name() {
    return name;
  }

  public Class<V> type() {
    return type;
  }

  /** The format since which the type has only been added to. */
  public int lastReshapedIn() {
    return reshapings.isEmpty() ? Formats.FIRST : reshapings.lastKey();
  }

  /** The oldest format that holds the value whole. */
  int formatNeededBy(V value) {
    return needed.by(value);
  }

  /** The value as it is stored by an installation that has finished its upgrade to this format. */
  public byte[] write(V value, int finished) {
    int format = needed.by(value);
    if (format > finished) {
      throw new IllegalStateException(
          "a value of the table %s needs format %d, but only format %d is finished: its feature must wait behind Upgrade"
              .formatted(name, format, finished));
    }
    try {
      if (reshapings.isEmpty()) {
        return marked(format, writer.writeValueAsBytes(value));
      }
      JsonNode json = reader.readTree(writer.writeValueAsBytes(value));
      for (Reshaping unfinished : reshapings.tailMap(finished, false).descendingMap().values()) {
        json = unfinished.downgrade().apply(json);
      }
      Integer reshaped = reshapings.floorKey(finished);
      return marked(
          reshaped == null ? format : Math.max(format, reshaped),
          Json.STORED.writeValueAsBytes(json));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static byte[] marked(int format, byte[] json) {
    if (format == Formats.FIRST) {
      return json;
    }
    byte[] mark = ("v" + format + " ").getBytes(US_ASCII);
    return ByteBuffer.allocate(mark.length + json.length).put(mark).put(json).array();
  }

  /**
   * Reads a value of this format or any earlier one.
   *
   * @throws NewerFormatException for a later one
   */
  public V read(byte[] stored) {
    int format = Formats.FIRST;
    int start = 0;
    if (stored[0] == 'v') {
      while (stored[start] != ' ') {
        start++;
      }
      format = Integer.parseInt(new String(stored, 1, start - 1, US_ASCII));
    }
    if (format > Formats.CURRENT) {
      throw new NewerFormatException(name, format);
    }
    try {
      if (format >= lastReshapedIn()) {
        return reader.readValue(stored, start, stored.length - start);
      }
      JsonNode json = Json.STORED.readTree(stored, start, stored.length - start);
      for (Reshaping later : reshapings.tailMap(format, false).values()) {
        json = later.upgrade().apply(json);
      }
      return reader.readValue(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
