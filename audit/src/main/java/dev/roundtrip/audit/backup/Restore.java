package dev.roundtrip.audit.backup;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.roundtrip.audit.log.Archive;
import dev.roundtrip.audit.log.Cluster;
import dev.roundtrip.audit.log.Cut;
import dev.roundtrip.audit.log.Manifest;
import dev.roundtrip.audit.log.PartReader;
import dev.roundtrip.audit.log.ScanProgress;
import dev.roundtrip.audit.log.UnreadableLogException;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Settings;
import dev.roundtrip.schemas.Topic;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.topics.Kafka;
import dev.roundtrip.topics.RestoreTarget;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.avro.Schema;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/**
 * Copies a backup into empty topics. Each record keeps its key, its timestamp and its bytes, and
 * gets the schema id and the partition that it has there. No record names an offset or a partition.
 */
public final class Restore {
  private static final int REPORT_EVERY = 10_000;

  /**
   * What has been restored.
   *
   * @param takenAt when the backup was taken
   */
  public record Receipt(String digest, long records, int partitions, Instant takenAt) {}

  /** A schema as the backup's registry knew it. */
  private record Written(String topic, int id) {}

  private final Archive archive;
  private final Cut cut;
  private final List<Manifest.Piece> pieces;
  private final Map<String, Manifest.Part> files = new HashMap<>();
  private final Map<Written, Schema> schemas = new LinkedHashMap<>();
  private final ScanProgress progress;
  private final long records;

  private Restore(Archive archive, Manifest.Contents contents, ScanProgress progress) {
    this.archive = archive;
    this.cut = archive.manifest().cut();
    this.pieces = contents.pieces();
    this.progress = progress;
    List<Manifest.Part> parts = archive.manifest().files();
    parts.forEach(part -> files.put(part.name(), part));
    parts.stream()
        .filter(part -> part.schemaId() != Manifest.UNREADABLE)
        .sorted(Comparator.comparingInt(Manifest.Part::schemaId))
        .map(part -> new Written(part.topic(), part.schemaId()))
        .distinct()
        .forEach(written -> schemas.put(written, archive.schemaOf(written.id())));
    records = parts.stream().mapToLong(Manifest.Part::records).sum();
  }

  /**
   * Checks every file of the backup.
   *
   * @param keptDigest as the backup gave it; without it, the folder's own copy is trusted
   */
  public static Restore from(Path folder, @Nullable String keptDigest, ScanProgress progress) {
    Archive archive = Archive.open(folder, keptDigest, progress);
    if (!archive.alterations().isEmpty()) {
      throw new BadInputException(
          "The backup in %s is damaged. Nothing was written.\n%s"
              .formatted(folder, String.join("\n", archive.alterations())));
    }
    Manifest.Contents contents = archive.manifest().backup();
    if (contents == null) {
      throw new BadInputException(
          folder
              + " is an audit export, which lacks the orders' details and the products. Only what roundtrip backup wrote can be restored. Nothing was written.");
    }
    return new Restore(archive, contents, progress);
  }

  /**
   * Fills the topics that the settings name, or goes on where an earlier run stopped. Unless the
   * settings or the topics give another number, they get as many partitions as the backup had.
   *
   * @param derive makes the services' state from the copy, before any of them may start
   */
  public Receipt into(Settings settings, Consumer<Kafka> derive) {
    try (Cluster cluster = new Cluster(settings)) {
      requireKnownSchemas(cluster.kafka());
      // What follows would wait for Kafka without end.
      cluster.await(cluster.admin().listTopics().names());
    }
    Kafka kafka = new Kafka(settings);
    try (RestoreTarget target = RestoreTarget.claim(kafka, archive.digest(), partitionsBefore())) {
      // The old schemas go first, so that an outside registry has this release's as the latest.
      Map<Written, Integer> ids = new HashMap<>();
      schemas.forEach(
          (written, schema) -> ids.put(written, target.idOf(cut.topic(written.topic()), schema)));
      kafka.prepareTopics();
      copy(target, ids);
      derive.accept(kafka);
      target.finish();
      return new Receipt(archive.digest(), records, target.partitions(), cut.takenAt());
    } catch (KafkaException | UncheckedIOException e) {
      throw new UnreadableLogException(
          "The restore has stopped (%s). No service starts on half of it. Run the same command again, and it goes on."
              .formatted(e.getCause() == null ? e : e.getCause()));
    }
  }

  /** What the backup cannot hold, in sentences for the operator. */
  public List<String> gaps() {
    String memos = cut.prefix() + Topics.MEMOS.name();
    return cut.extents().stream().anyMatch(extent -> extent.topic().equals(memos))
        ? List.of()
        : List.of(
            "The release that wrote this history did not record whether a step was paused. Each step starts unpaused.");
  }

  private void requireKnownSchemas(Kafka kafka) {
    for (Manifest.Piece piece : pieces) {
      if (cut.find(piece.topic()).isEmpty()) {
        throw tooNew("the topic " + piece.topic());
      }
    }
    schemas.forEach(
        (written, schema) -> {
          if (!RestoreTarget.accepts(kafka, cut.topic(written.topic()), schema)) {
            throw tooNew("the schema %d of %s".formatted(written.id(), written.topic()));
          }
        });
  }

  private static BadInputException tooNew(String thing) {
    return new BadInputException(
        "The backup holds %s, which this release does not know. Restore it with the release that wrote it. Nothing was written."
            .formatted(thing));
  }

  private int partitionsBefore() {
    String orders = cut.prefix() + Topics.ORDERS.name();
    return (int) cut.extents().stream().filter(extent -> extent.topic().equals(orders)).count();
  }

  private void copy(RestoreTarget target, Map<Written, Integer> ids) {
    Map<String, List<Manifest.Piece>> topics =
        pieces.stream().collect(groupingBy(Manifest.Piece::topic, LinkedHashMap::new, toList()));
    long seen = 0;
    for (var each : topics.entrySet()) {
      Topic<?> topic = cut.topic(each.getKey());
      try (TopicReader reader = new TopicReader(each.getValue(), name -> open(name, ids))) {
        for (var record = reader.next(); record != null; record = reader.next()) {
          if (++seen > target.copied()) {
            target.copy(
                topic,
                partitionOf(topic, record.key(), target.partitions()),
                Math.max(0, record.timestamp()),
                record.key(),
                record.value());
          }
          if (seen % REPORT_EVERY == 0) {
            progress.report("Copying", seen, records);
          }
        }
      }
    }
    target.flush();
    progress.report("Copying", records, records);
  }

  private PartReader open(String name, Map<Written, Integer> ids) {
    Manifest.Part part = requireNonNull(files.get(name));
    return archive.read(
        part, ids.getOrDefault(new Written(part.topic(), part.schemaId()), Manifest.UNREADABLE));
  }

  /** The catalog is all on the first partition. */
  private static int partitionOf(Topic<?> topic, String key, int partitions) {
    return topic.equals(Topics.QA_CATALOG) ? 0 : Kafka.partitionOf(key, partitions);
  }
}
