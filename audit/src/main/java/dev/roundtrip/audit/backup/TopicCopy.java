package dev.roundtrip.audit.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.audit.log.ArchiveWriter;
import dev.roundtrip.audit.log.Manifest;
import dev.roundtrip.audit.log.Scanner;
import dev.roundtrip.audit.log.Span;
import dev.roundtrip.schemas.Retention;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.zip.CRC32C;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/**
 * Brings one topic's pieces up to date. A partition is divided into blocks of offsets. A block
 * whose earlier pieces still match Kafka gets one more piece with what is new, and any other is
 * copied again.
 *
 * <p>On a topic that forgets, every block is compared, which is how an erased address leaves the
 * backup even after Kafka has dropped its tombstone. On a permanent topic only the last is, to
 * prove that this is the same history.
 */
final class TopicCopy {
  static final long BLOCK_OFFSETS = 100_000;

  /** With this bound the number of files grows with the history, and not with the backups. */
  static final int MAX_PIECES_PER_BLOCK = 16;

  /** Thrown when Kafka has lost records that the earlier backup may hold the only copy of. */
  static final class OtherHistoryException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    OtherHistoryException(String topic) {
      super(topic);
    }
  }

  /**
   * What the backup holds of one partition so far, which is all that Kafka had before {@code end}.
   */
  record Earlier(List<Manifest.Piece> pieces, long end) {}

  private record Tombstone(int partition, long offset, long timestamp) {
    /** A key is on two partitions only if somebody has added some. */
    boolean erases(ConsumerRecord<?, ?> record) {
      return partition == record.partition()
          ? record.offset() <= offset
          : record.timestamp() <= timestamp;
    }
  }

  final List<Manifest.Piece> pieces = new ArrayList<>();
  final List<Manifest.Part> written = new ArrayList<>();

  /** How many records the backup did not have before. */
  long added;

  private final Retention retention;
  private final Scanner scanner;
  private final BiFunction<TopicPartition, Long, ArchiveWriter> writers;
  private final LongConsumer offsetsDone;

  /** Kafka drops a tombstone within days, so these are only the latest erasures. */
  private final Map<String, Tombstone> tombstones = new HashMap<>();

  private long checksum;

  /** {@code writers} makes the writer of the piece that starts at an offset. */
  TopicCopy(
      Retention retention,
      Scanner scanner,
      BiFunction<TopicPartition, Long, ArchiveWriter> writers,
      LongConsumer offsetsDone) {
    this.retention = retention;
    this.scanner = scanner;
    this.writers = writers;
    this.offsetsDone = offsetsDone;
  }

  /** Must come before any partition is copied. */
  void findTombstones(List<Span> partitions) {
    if (retention == Retention.LATEST || retention == Retention.ERASABLE) {
      scanner.read(
          partitions,
          record -> {
            if (record.value() == null) {
              tombstones.merge(
                  record.key(),
                  new Tombstone(record.partition(), record.offset(), record.timestamp()),
                  (old, next) -> old.erases(record) ? old : next);
            }
          });
    }
  }

  void copy(Span partition, Earlier earlier) throws IOException {
    boolean permanent = retention == Retention.FOREVER;
    // Compaction removes records, but never moves an end back.
    if (earlier.end() > partition.end()) {
      throw new OtherHistoryException(partition.partition().topic());
    }
    long lastStart = earlier.pieces().stream().mapToLong(Manifest.Piece::start).max().orElse(0);
    long firstBlock = permanent ? 0 : blockOf(partition.start());
    for (long block = firstBlock; block <= blockOf(partition.end()); block++) {
      Span span = partition.from(block * BLOCK_OFFSETS).until((block + 1) * BLOCK_OFFSETS);
      List<Manifest.Piece> old = inBlock(block, earlier.pieces());
      boolean same =
          (permanent && block < blockOf(lastStart))
              || read(span.until(earlier.end()), record -> {})
                  == old.stream().mapToLong(Manifest.Piece::checksum).sum();
      if (permanent && !same) {
        throw new OtherHistoryException(partition.partition().topic());
      }
      if (same && old.size() < MAX_PIECES_PER_BLOCK) {
        pieces.addAll(old);
        write(span.from(earlier.end()), earlier);
      } else {
        write(span, earlier);
      }
      offsetsDone.accept(span.size());
    }
  }

  private static long blockOf(long offset) {
    return offset / BLOCK_OFFSETS;
  }

  private static List<Manifest.Piece> inBlock(long block, List<Manifest.Piece> pieces) {
    return pieces.stream().filter(piece -> blockOf(piece.start()) == block).toList();
  }

  private void write(Span span, Earlier earlier) throws IOException {
    TopicPartition partition = span.partition();
    try (ArchiveWriter writer = writers.apply(partition, span.start())) {
      long sum =
          read(
              span,
              record -> {
                writer.append(record);
                added += record.offset() >= earlier.end() ? 1 : 0;
              });
      List<Manifest.Part> files = writer.finish();
      if (!files.isEmpty()) {
        written.addAll(files);
        List<String> names = files.stream().map(Manifest.Part::name).toList();
        pieces.add(
            new Manifest.Piece(partition.topic(), partition.partition(), span.start(), sum, names));
      }
    }
  }

  /** Hands over the records that are not erased. Their checksum is a sum, so pieces add up. */
  private long read(Span span, Consumer<ConsumerRecord<String, byte[]>> reader) {
    checksum = 0;
    if (span.size() > 0) {
      scanner.read(
          List.of(span),
          record -> {
            Tombstone tombstone = tombstones.get(record.key());
            if (tombstone == null || !tombstone.erases(record)) {
              checksum += checksumOf(record);
              reader.accept(record);
            }
          });
    }
    return checksum;
  }

  private static long checksumOf(ConsumerRecord<String, byte[]> record) {
    CRC32C crc = new CRC32C();
    crc.update(ByteBuffer.allocate(Long.BYTES).putLong(0, record.offset()));
    crc.update(requireNonNullElse(record.key(), "").getBytes(UTF_8));
    crc.update(requireNonNullElse(record.value(), new byte[0]));
    return crc.getValue();
  }
}
