package dev.roundtrip.runtime.kafka;

/**
 * A {@link Deriver}'s hold on the partition that it fills. Its tables start empty, lie on disk, and
 * become the changelog. It can publish nothing, so a derivation has no effect but that.
 *
 * <p>{@link #now} is the timestamp of the record that is being folded, and after the fold the
 * present time.
 */
public interface DerivedPartition extends PartitionState {
  /** Whether a record with this key, such as an order's id, belongs on this partition. */
  boolean owns(String key);

  /** A table for the derivation's own use, which is thrown away. Keep nothing large on the heap. */
  <V> StateTable<V> scratch(String name, Class<V> type);

  /**
   * The {@link Memos} of this type that the application has left, from all of its partitions, of
   * which there may have been another number. They are whole from the start, and only for reading.
   */
  <V> StateTable<V> memos(StoredType<V> type);

  /** Tells the operator, in a sentence, of something that the record could not give back. */
  void warn(String sentence);
}
