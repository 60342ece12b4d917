package dev.roundtrip.audit.backup;

import static java.util.stream.Collectors.groupingBy;

import dev.roundtrip.audit.log.Manifest;
import dev.roundtrip.audit.log.PartReader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Reads one topic of a backup, the same way every time. Each partition keeps its order, and so each
 * key does. The partitions are merged by time, because readers find a record by its timestamp.
 */
final class TopicReader implements AutoCloseable {
  private record Head<T>(ConsumerRecord<String, byte[]> record, T rest) {}

  /** One partition's pieces, of which one is open at a time. */
  private final class PartitionReader {
    private final Iterator<Manifest.Piece> pieces;
    private final List<PartReader> open = new ArrayList<>();
    private final PriorityQueue<Head<PartReader>> files =
        new PriorityQueue<>(Comparator.comparingLong(head -> head.record().offset()));

    PartitionReader(List<Manifest.Piece> pieces) {
      this.pieces = pieces.iterator();
    }

    @Nullable ConsumerRecord<String, byte[]> next() {
      while (files.isEmpty() && pieces.hasNext()) {
        close();
        for (String name : pieces.next().files()) {
          PartReader file = opener.apply(name);
          open.add(file);
          offer(files, file.next(), file);
        }
      }
      Head<PartReader> first = files.poll();
      if (first == null) {
        return null;
      }
      offer(files, first.rest().next(), first.rest());
      return first.record();
    }

    void close() {
      open.forEach(PartReader::close);
      open.clear();
    }
  }

  private final Function<String, PartReader> opener;
  private final List<PartitionReader> partitions;
  private final PriorityQueue<Head<PartitionReader>> heads =
      new PriorityQueue<>(
          Comparator.<Head<PartitionReader>>comparingLong(head -> head.record().timestamp())
              .thenComparingInt(head -> head.record().partition()));

  /** {@code opener} opens the file of a name. */
  TopicReader(List<Manifest.Piece> pieces, Function<String, PartReader> opener) {
    this.opener = opener;
    partitions =
        pieces.stream().collect(groupingBy(Manifest.Piece::partition)).values().stream()
            .map(PartitionReader::new)
            .toList();
    partitions.forEach(partition -> offer(heads, partition.next(), partition));
  }

  /** The next record, or null after the last. */
  @Nullable ConsumerRecord<String, byte[]> next() {
    Head<PartitionReader> first = heads.poll();
    if (first == null) {
      return null;
    }
    offer(heads, first.rest().next(), first.rest());
    return first.record();
  }

  private static <T> void offer(
      PriorityQueue<Head<T>> queue, @Nullable ConsumerRecord<String, byte[]> record, T rest) {
    if (record != null) {
      queue.add(new Head<>(record, rest));
    }
  }

  @Override
  public void close() {
    partitions.forEach(PartitionReader::close);
  }
}
