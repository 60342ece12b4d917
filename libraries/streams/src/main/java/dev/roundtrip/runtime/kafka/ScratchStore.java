package dev.roundtrip.runtime.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roundtrip.base.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.NoSuchElementException;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.jspecify.annotations.Nullable;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.CompactionStyle;
import org.rocksdb.CompressionType;
import org.rocksdb.Options;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Slice;
import org.rocksdb.WriteOptions;

/** A RocksDB store in a private folder, which is deleted when it closes. */
final class ScratchStore implements AutoCloseable {
  /** Sorts after every key of a table. */
  static final String LAST_KEY = Character.toString(Character.MAX_CODE_POINT);

  private static final long WRITE_BUFFER_BYTES = 32L * 1024 * 1024;

  static {
    RocksDB.loadLibrary();
  }

  private final Path folder;
  private final BloomFilter filter = new BloomFilter();
  private final WriteOptions unlogged = new WriteOptions().setDisableWAL(true);
  private final Options options =
      new Options()
          .setCreateIfMissing(true)
          .setAvoidFlushDuringShutdown(true)
          .setWriteBufferSize(WRITE_BUFFER_BYTES)
          // Most reads are misses, and the store does not live long enough to repay tidy files.
          .setMemtableWholeKeyFiltering(true)
          .setMemtablePrefixBloomSizeRatio(0.05)
          .setCompactionStyle(CompactionStyle.UNIVERSAL)
          .setLevel0FileNumCompactionTrigger(16)
          .setCompressionType(CompressionType.LZ4_COMPRESSION)
          .setTableFormatConfig(new BlockBasedTableConfig().setFilterPolicy(filter));
  private final RocksDB db;

  ScratchStore(Path parent) {
    try {
      this.folder = Files.createTempDirectory(Files.createDirectories(parent), "rebuild-");
      this.db = RocksDB.open(options, folder.toString());
    } catch (IOException | RocksDBException e) {
      throw unusable(parent, e);
    }
  }

  /** The keys that start with a name, seen without it. No name holds a space. */
  TableStore part(String name) {
    String prefix = name + ' ';
    return new TableStore() {
      @Override
      public byte @Nullable [] get(String key) {
        try {
          return db.get((prefix + key).getBytes(UTF_8));
        } catch (RocksDBException e) {
          throw unusable(folder, e);
        }
      }

      @Override
      public void put(String key, byte @Nullable [] value) {
        try {
          if (value == null) {
            db.delete(unlogged, (prefix + key).getBytes(UTF_8));
          } else {
            db.put(unlogged, (prefix + key).getBytes(UTF_8), value);
          }
        } catch (RocksDBException e) {
          throw unusable(folder, e);
        }
      }

      @Override
      public KeyValueIterator<String, byte[]> range(String from, String to) {
        return new Scan(prefix, from, to);
      }
    };
  }

  private final class Scan implements KeyValueIterator<String, byte[]> {
    private final String prefix;
    private final Slice end;
    private final ReadOptions reading;
    private final RocksIterator entries;

    Scan(String prefix, String from, String to) {
      this.prefix = prefix;
      this.end = new Slice((prefix + to + '\0').getBytes(UTF_8));
      this.reading = new ReadOptions().setIterateUpperBound(end);
      this.entries = db.newIterator(reading);
      entries.seek((prefix + from).getBytes(UTF_8));
    }

    @Override
    public boolean hasNext() {
      if (entries.isValid()) {
        return true;
      }
      try {
        // A failed read looks like the end.
        entries.status();
        return false;
      } catch (RocksDBException e) {
        throw unusable(folder, e);
      }
    }

    @Override
    public String peekNextKey() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      return new String(entries.key(), UTF_8).substring(prefix.length());
    }

    @Override
    public KeyValue<String, byte[]> next() {
      KeyValue<String, byte[]> entry = KeyValue.pair(peekNextKey(), entries.value());
      entries.next();
      return entry;
    }

    @Override
    public void close() {
      entries.close();
      reading.close();
      end.close();
    }
  }

  private static BadInputException unusable(Path folder, Exception cause) {
    return new BadInputException(
        "The state cannot be derived in %s: %s. Give it a folder with room for the state, and run this again."
            .formatted(folder, cause.getMessage()));
  }

  @Override
  public void close() {
    db.close();
    options.close();
    unlogged.close();
    filter.close();
    try {
      Utils.delete(folder.toFile());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
