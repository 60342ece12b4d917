package dev.roundtrip.sandbox.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Formats;
import dev.roundtrip.base.Json;
import dev.roundtrip.base.SteadyClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.StampedLock;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rocksdb.CompressionType;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;

/**
 * The providers' own records, as JSON on disk. A write reaches the operating system before it
 * returns, so it survives a killed process, though not a power cut. Ids rise with time, so looking
 * for a new one reads no file.
 */
public final class Books implements AutoCloseable {
  private static final long WRITE_BUFFER_BYTES = 8L * 1024 * 1024;
  private static final int MAX_OPEN_FILES = 64;
  private static final int ID_COUNTER_BITS = 20;
  private static final int PAGE = 1000;
  private static final String MODEL_CALLS = "modelCalls";

  @FunctionalInterface
  private interface Use<T> {
    T get() throws RocksDBException;
  }

  private final RocksDB store;
  private final Object[] locks = Stream.generate(Object::new).limit(64).toArray();
  private final AtomicLong lastId = new AtomicLong();
  // Using RocksDB after it has closed would crash the JVM.
  private final StampedLock closing = new StampedLock();

  private Books(RocksDB store) {
    this.store = store;
  }

  public static Books open(Path folder) {
    RocksDB.loadLibrary();
    try (Options options = new Options()) {
      options
          .setCreateIfMissing(true)
          .setWriteBufferSize(WRITE_BUFFER_BYTES)
          .setMaxOpenFiles(MAX_OPEN_FILES)
          .setCompressionType(CompressionType.LZ4_COMPRESSION)
          .setKeepLogFileNum(2);
      Formats.requireReadable(folder);
      Books books = new Books(RocksDB.open(options, Files.createDirectories(folder).toString()));
      Formats.mark(folder);
      return books;
    } catch (IOException | RocksDBException e) {
      throw new BadInputException(
          "The sandbox's books in %s cannot be opened (%s). Stop what uses them, or choose another folder with --data."
              .formatted(folder, e.getMessage()));
    }
  }

  /** An id that sorts after every earlier one with this prefix. */
  public String newId(String prefix) {
    long earliest = SteadyClock.SYSTEM.millis() << ID_COUNTER_BITS;
    return prefix
        + HexFormat.of().toHexDigits(lastId.updateAndGet(last -> Math.max(last + 1, earliest)));
  }

  /** When an id was made, in milliseconds. */
  public static long timeOf(String id) {
    return HexFormat.fromHexDigitsToLong(id, id.length() - 16, id.length()) >> ID_COUNTER_BITS;
  }

  public <T> Optional<T> get(String id, Class<T> type) {
    byte[] key = id.getBytes(UTF_8);
    // RocksDB's get reports a miss by a C++ exception, which takes longer than the search.
    return use(() -> Optional.ofNullable(store.keyMayExist(key, null) ? store.get(key) : null))
        .map(json -> Json.read(json, type));
  }

  public <T> T put(String id, T entry) {
    return use(
        () -> {
          store.put(id.getBytes(UTF_8), Json.bytes(entry));
          return entry;
        });
  }

  /** Changes one entry atomically. An entry that is not in the books starts as {@code blank}. */
  public <T> T update(String id, Class<T> type, T blank, UnaryOperator<T> change) {
    return update(id, type, blank, change, (before, after) -> Map.of());
  }

  /** The same, with other entries in the same write. A null among them deletes its entry. */
  public <T> T update(
      String id,
      Class<T> type,
      T blank,
      UnaryOperator<T> change,
      BiFunction<T, T, Map<String, @Nullable Object>> beside) {
    synchronized (locks[Math.floorMod(id.hashCode(), locks.length)]) {
      T before = get(id, type).orElse(blank);
      T after = change.apply(before);
      if (after.equals(before)) {
        return before;
      }
      Map<String, @Nullable Object> others = beside.apply(before, after);
      return others.isEmpty() ? put(id, after) : putTogether(id, after, others);
    }
  }

  private <T> T putTogether(String id, T entry, Map<String, @Nullable Object> others) {
    return use(
        () -> {
          try (WriteBatch batch = new WriteBatch();
              WriteOptions options = new WriteOptions()) {
            batch.put(id.getBytes(UTF_8), Json.bytes(entry));
            for (Map.Entry<String, @Nullable Object> other : others.entrySet()) {
              byte[] key = other.getKey().getBytes(UTF_8);
              Object value = other.getValue();
              if (value == null) {
                batch.delete(key);
              } else {
                batch.put(key, Json.bytes(value));
              }
            }
            store.write(options, batch);
          }
          return entry;
        });
  }

  /** The entries whose ids have this prefix and sort after {@code id}, oldest first. */
  public <T> Stream<T> after(String prefix, String id, Class<T> type) {
    return scan(prefix, id.startsWith(prefix) ? id : prefix, true, type);
  }

  /** The entries before {@code id}, newest first. An id without the prefix gives them all. */
  public <T> Stream<T> before(String prefix, String id, Class<T> type) {
    return scan(prefix, id.startsWith(prefix) ? id : prefix + '~', false, type);
  }

  private <T> Stream<T> scan(String prefix, String beyond, boolean forwards, Class<T> type) {
    return Stream.iterate(
            page(prefix, beyond, forwards),
            page -> !page.isEmpty(),
            page -> page(prefix, page.get(page.size() - 1).getKey(), forwards))
        .flatMap(List::stream)
        .map(entry -> Json.read(entry.getValue(), type));
  }

  private List<Map.Entry<String, byte[]>> page(String prefix, String beyond, boolean forwards) {
    return use(
        () -> {
          List<Map.Entry<String, byte[]>> page = new ArrayList<>();
          try (RocksIterator entries = store.newIterator()) {
            Consumer<byte[]> seek = forwards ? entries::seek : entries::seekForPrev;
            Runnable move = forwards ? entries::next : entries::prev;
            seek.accept(beyond.getBytes(UTF_8));
            for (; entries.isValid() && page.size() < PAGE; move.run()) {
              String id = new String(entries.key(), UTF_8);
              if (!id.startsWith(prefix)) {
                break;
              }
              if (!id.equals(beyond)) {
                page.add(Map.entry(id, entries.value()));
              }
            }
            entries.status();
          }
          return page;
        });
  }

  public void countModelCall() {
    update(MODEL_CALLS, Long.class, 0L, calls -> calls + 1);
  }

  public long modelCalls() {
    return get(MODEL_CALLS, Long.class).orElse(0L);
  }

  private <T> T use(Use<T> use) {
    long stamp = closing.readLock();
    try {
      if (!store.isOwningHandle()) {
        throw new IllegalStateException("the sandbox has stopped");
      }
      return use.get();
    } catch (RocksDBException e) {
      throw new IllegalStateException("the sandbox's books failed", e);
    } finally {
      closing.unlockRead(stamp);
    }
  }

  @Override
  public void close() {
    long stamp = closing.writeLock();
    store.close();
    closing.unlockWrite(stamp);
  }
}
