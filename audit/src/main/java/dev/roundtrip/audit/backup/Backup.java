package dev.roundtrip.audit.backup;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.roundtrip.audit.log.ArchiveWriter;
import dev.roundtrip.audit.log.Cluster;
import dev.roundtrip.audit.log.Cut;
import dev.roundtrip.audit.log.Decoder;
import dev.roundtrip.audit.log.Manifest;
import dev.roundtrip.audit.log.ScanProgress;
import dev.roundtrip.audit.log.Scanner;
import dev.roundtrip.audit.log.Span;
import dev.roundtrip.audit.log.UnreadableLogException;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Formats;
import dev.roundtrip.base.Parallel;
import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.schemas.Retention;
import dev.roundtrip.schemas.Topic;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.schemas.UnknownSchemaException;
import dev.roundtrip.topics.Kafka;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.avro.file.CodecFactory;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** Copies the record, up to a {@link CausalCut}, into an archive from which it can be restored. */
public final class Backup {
  /** Traffic that a service sends again from its state, and which names no fact of its own. */
  private static final List<Topic<?>> LEFT_OUT =
      List.of(Topics.INVENTORY_WORK, Topics.INVENTORY_DUE, Topics.PROMPTS);

  /** The topics that compact come first, so that little can have changed there since the cut. */
  private static final List<Topic<?>> TOPICS =
      Topics.ALL.stream()
          .filter(topic -> !LEFT_OUT.contains(topic))
          .sorted(Comparator.comparing(topic -> topic.retention() == Retention.FOREVER))
          .toList();

  private static final int MAX_THREADS = 4;
  private static final CodecFactory CODEC = CodecFactory.zstandardCodec(1);

  /**
   * What the folder holds now.
   *
   * @param added how many of the records this backup brought
   * @param takenAt all that was committed before then is there
   */
  public record Receipt(String digest, long records, long added, int files, Instant takenAt) {}

  /** The partitions of the record, the topic of each, and the topics' ids. */
  private record Found(
      List<Span> spans, Map<TopicPartition, Topic<?>> topics, Map<String, String> ids) {}

  private final Cluster cluster;
  private final Path folder;
  private final ScanProgress progress;
  private final Decoder decoder;
  private final Cut cut;
  private final Optional<Manifest> earlier;
  private final int number;
  private final List<Span> spans;
  private final Map<String, String> topicIds;
  private final long offsets;
  private long offsetsDone;

  private Backup(
      Cluster cluster,
      Path folder,
      Found found,
      Optional<Manifest> earlier,
      ScanProgress progress) {
    this.cluster = cluster;
    this.folder = folder;
    this.earlier = earlier;
    this.progress = progress;
    topicIds = found.ids();
    number = earlier.map(Manifest::backup).map(Manifest.Contents::number).orElse(0) + 1;
    decoder = new Decoder(cluster.kafka().registry());
    Instant now = SteadyClock.now().truncatedTo(ChronoUnit.MILLIS);
    Map<TopicPartition, Long> ends = CausalCut.of(cluster, found.topics(), decoder);
    spans =
        found.spans().stream()
            .map(
                span ->
                    new Span(
                        span.partition(), span.start(), requireNonNull(ends.get(span.partition()))))
            .toList();
    cut = new Cut(now, cluster.kafka().named(""), spans.stream().map(Backup::extentOf).toList());
    offsets = spans.stream().mapToLong(Span::size).sum();
  }

  /**
   * Makes a backup in the folder, or brings the one there up to date. If it fails or is killed, the
   * folder still holds the backup that it held before.
   */
  public static Receipt into(Path folder, Cluster cluster, ScanProgress progress) {
    try {
      Found found = wholeRecord(cluster);
      try (BackupFolder claimed = BackupFolder.claim(folder, progress)) {
        return new Backup(cluster, folder, found, claimed.manifest(), progress).writeTo(claimed);
      }
    } catch (KafkaException e) {
      throw cluster.failure(e);
    } catch (TopicCopy.OtherHistoryException e) {
      throw new BadInputException(
          "%s holds a backup of another history: its %s is not the start of the one in Kafka, as after a restore or after the topic was deleted. The folder is unchanged, and may hold the only copy of what Kafka has lost. Restore from it, or back up into a new folder."
              .formatted(folder, e.getMessage()));
    } catch (UnknownSchemaException e) {
      throw new UnreadableLogException("Nothing was backed up, because " + e.getMessage() + ".");
    } catch (IOException | UncheckedIOException e) {
      throw new BadInputException(
          "The backup cannot be written to %s (%s). Any earlier backup there is still whole."
              .formatted(folder, e));
    }
  }

  /** Refuses a record from which no service could get its state back. */
  private static Found wholeRecord(Cluster cluster) {
    Kafka kafka = cluster.kafka();
    List<String> existing = cluster.topics();
    if (existing.contains(kafka.named(Topics.SCHEMAS))) {
      kafka.requireReadable();
    }
    Found all = new Found(new ArrayList<>(), new HashMap<>(), new TreeMap<>());
    for (Topic<?> topic : TOPICS) {
      // An earlier release had fewer topics, but always those of the audit.
      boolean exists = existing.contains(kafka.named(topic));
      if (exists) {
        all.ids().putAll(cluster.idsOf(List.of(kafka.named(topic))));
      }
      List<Span> found = exists ? cluster.spans(List.of(kafka.named(topic))) : List.of();
      if (Cut.TOPICS.contains(topic)
          && (!exists || found.stream().anyMatch(span -> span.start() > 0))) {
        throw new UnreadableLogException(
            "%s has lost records, so this history could not be restored. Nothing was backed up. roundtrip audit export copies what is left."
                .formatted(kafka.named(topic)));
      }
      all.spans().addAll(found);
      found.forEach(span -> all.topics().put(span.partition(), topic));
    }
    return all;
  }

  /** No record before the end lacks its cause, so an audit may take all of them as firm. */
  private static Cut.Extent extentOf(Span span) {
    TopicPartition partition = span.partition();
    return new Cut.Extent(
        partition.topic(), partition.partition(), span.start(), span.end(), span.end());
  }

  private Receipt writeTo(BackupFolder claimed) throws IOException {
    Set<TopicPartition> partitions = spans.stream().map(Span::partition).collect(toSet());
    for (Cut.Extent extent : earlier.map(old -> old.cut().extents()).orElse(List.of())) {
      TopicPartition partition = new TopicPartition(extent.topic(), extent.partition());
      if (!partitions.contains(partition)) {
        throw new TopicCopy.OtherHistoryException(extent.topic());
      }
    }
    earlier.map(Manifest::backup).ifPresent(old -> requireSame(old.topicIds(), topicIds));
    List<TopicCopy> copies = copyTopics();
    requireSame(topicIds, cluster.idsOf(topicIds.keySet()));
    cluster.requireUntrimmed(
        spans.stream()
            .filter(span -> Cut.TOPICS.contains(cut.topic(span.partition().topic())))
            .toList());
    Map<String, Manifest.Part> known = new HashMap<>();
    earlier.ifPresent(old -> old.files().forEach(part -> known.put(part.name(), part)));
    copies.forEach(copy -> copy.written.forEach(part -> known.put(part.name(), part)));
    List<Manifest.Piece> pieces = copies.stream().flatMap(copy -> copy.pieces.stream()).toList();
    List<Manifest.Part> files =
        pieces.stream()
            .flatMap(piece -> piece.files().stream())
            .map(name -> requireNonNull(known.get(name)))
            .toList();
    return new Receipt(
        claimed.commit(
            new Manifest(
                Formats.CURRENT, cut, files, new Manifest.Contents(number, pieces, topicIds))),
        files.stream().mapToLong(Manifest.Part::records).sum(),
        copies.stream().mapToLong(copy -> copy.added).sum(),
        files.size(),
        cut.takenAt());
  }

  /** A topic that was made again would pass for one that has compacted or erased everything. */
  private static void requireSame(Map<String, String> idsBefore, Map<String, String> idsNow) {
    idsBefore.forEach(
        (topic, id) -> {
          if (!id.equals(idsNow.get(topic))) {
            throw new TopicCopy.OtherHistoryException(topic);
          }
        });
  }

  /** Returns or throws only once no thread writes any more. */
  private List<TopicCopy> copyTopics() {
    Map<String, List<Span>> byTopic =
        spans.stream().collect(groupingBy(span -> span.partition().topic()));
    List<List<Span>> topics =
        TOPICS.stream()
            .map(topic -> byTopic.get(cluster.kafka().named(topic)))
            .filter(partitions -> partitions != null)
            .toList();
    return Parallel.map(topics, MAX_THREADS, this::copy);
  }

  private TopicCopy copy(List<Span> partitions) {
    Retention retention = cut.topic(partitions.get(0).partition().topic()).retention();
    try (Scanner scanner = new Scanner(cluster)) {
      TopicCopy copy = new TopicCopy(retention, scanner, this::writerOf, this::advance);
      copy.findTombstones(partitions);
      for (Span partition : partitions) {
        copy.copy(partition, earlierOf(partition.partition()));
      }
      return copy;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private ArchiveWriter writerOf(TopicPartition partition, long start) {
    String suffix = BackupFolder.suffix(partition.partition(), start, number);
    return new ArchiveWriter(folder, cut, partition.topic(), decoder, CODEC, suffix);
  }

  private TopicCopy.Earlier earlierOf(TopicPartition partition) {
    return new TopicCopy.Earlier(
        earlier.map(Manifest::backup).stream()
            .flatMap(contents -> contents.pieces().stream())
            .filter(piece -> partition.equals(new TopicPartition(piece.topic(), piece.partition())))
            .toList(),
        earlier.stream()
            .flatMap(old -> old.cut().extents().stream())
            .filter(each -> partition.equals(new TopicPartition(each.topic(), each.partition())))
            .mapToLong(Cut.Extent::end)
            .sum());
  }

  private synchronized void advance(long more) {
    offsetsDone += more;
    progress.report("Backing up", offsetsDone, offsets);
  }
}
