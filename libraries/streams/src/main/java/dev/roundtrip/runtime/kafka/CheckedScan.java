package dev.roundtrip.runtime.kafka;

import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.errors.ProcessorStateException;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.ReadOnlyKeyValueStore;

/**
 * A scan that fails, when it is closed, if it has met damage. Streams never asks a RocksDB iterator
 * why it has ended, so a damaged block looks like the end of the store.
 */
final class CheckedScan implements KeyValueIterator<Bytes, byte[]> {
  private final KeyValueIterator<Bytes, byte[]> scan;
  private final ReadOnlyKeyValueStore<Bytes, byte[]> disk;
  private final Bytes from;
  private final Bytes to;
  private Bytes reached;

  /** The disk must hold a key that sorts after {@code to}. */
  CheckedScan(
      KeyValueIterator<Bytes, byte[]> scan,
      ReadOnlyKeyValueStore<Bytes, byte[]> disk,
      Bytes from,
      Bytes to) {
    this.scan = scan;
    this.disk = disk;
    this.from = from;
    this.to = to;
    this.reached = from;
  }

  @Override
  public boolean hasNext() {
    boolean more = scan.hasNext();
    if (!more) {
      reached = to;
    }
    return more;
  }

  @Override
  public KeyValue<Bytes, byte[]> next() {
    KeyValue<Bytes, byte[]> entry = scan.next();
    reached = entry.key;
    return entry;
  }

  @Override
  public Bytes peekNextKey() {
    return scan.peekNextKey();
  }

  /** Walks the disk alone, since uncommitted entries could hide where it ended. */
  @Override
  public void close() {
    scan.close();
    try (KeyValueIterator<Bytes, byte[]> again = disk.range(from, null)) {
      while (again.hasNext()) {
        if (again.next().key.compareTo(reached) > 0) {
          return;
        }
      }
    }
    throw new ProcessorStateException("A scan ended early, so the store's files are damaged");
  }
}
