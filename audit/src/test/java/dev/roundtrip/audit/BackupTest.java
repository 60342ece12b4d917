package dev.roundtrip.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundtrip.audit.backup.Backup;
import dev.roundtrip.audit.backup.Restore;
import dev.roundtrip.audit.log.Archive;
import dev.roundtrip.audit.log.ArchiveWriter;
import dev.roundtrip.audit.log.Cluster;
import dev.roundtrip.audit.log.History;
import dev.roundtrip.audit.log.LiveHistory;
import dev.roundtrip.audit.log.Manifest;
import dev.roundtrip.audit.log.PartReader;
import dev.roundtrip.audit.log.ScanProgress;
import dev.roundtrip.audit.log.Scanner;
import dev.roundtrip.audit.log.UnreadableLogException;
import dev.roundtrip.avro.CatalogChange;
import dev.roundtrip.avro.Memo;
import dev.roundtrip.avro.ProductDescribed;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Period;
import dev.roundtrip.base.Settings;
import dev.roundtrip.broker.EmbeddedBroker;
import dev.roundtrip.schemas.Topic;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.topics.Kafka;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.awaitility.Awaitility;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Copies histories out of one real broker and back into it. Each has a prefix of its own. */
class BackupTest {
  private static final AtomicInteger SHOPS = new AtomicInteger();
  private static EmbeddedBroker broker;

  private static final class Killed extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private final TestLog log = new TestLog();
  private final Settings shop = newShop();
  private final Kafka kafka = new Kafka(shop);
  private long clock = log.now.toEpochMilli();
  private Path folder;

  @BeforeAll
  static void startBroker(@TempDir Path data) throws IOException {
    broker = EmbeddedBroker.start(data, 0, config -> config.remove("log.flush.interval.messages"));
  }

  @AfterAll
  static void stopBroker() {
    broker.close();
  }

  @BeforeEach
  void chooseFolder(@TempDir Path parent) {
    folder = parent.resolve("backup");
  }

  @Test
  void everyKeyKeepsItsRecordsTheirOrderAndTheirTimesOnAnotherNumberOfPartitions() {
    kafka.prepareTopics(2);
    sell("first", 20);
    write(Topics.MEMOS, "payment-service/control/paused", new Memo("true"));
    CatalogChange mug =
        new CatalogChange(log.now, "test", new ProductDescribed("mug", "A mug", null, null));
    send(Topics.QA_CATALOG, 0, "product/mug", kafka.format(Topics.QA_CATALOG).encode(mug));
    send(Topics.ORDERS, null, "first-1", "junk".getBytes(UTF_8));
    backUp();
    sell("second", 20);
    backUp();

    Settings target = newShop().with("topics.partitions", "3");
    assertThat(restore(target).partitions()).isEqualTo(3);

    assertThat(new Kafka(target.without("topics.partitions")).prepareTopics()).isEqualTo(3);
    for (Topic<?> topic : Topics.ALL) {
      assertThat(byKey(target, topic)).as(topic.name()).isEqualTo(byKey(shop, topic));
    }
    assertThat(recordsOf(target, Topics.QA_CATALOG)).map(ConsumerRecord::partition).containsOnly(0);
    assertThat(recordsOf(target, Topics.PAYMENTS))
        .hasSize(80)
        .allMatch(record -> record.partition() == Kafka.partitionOf(record.key(), 3))
        .filteredOn(record -> record.partition() == 0)
        .map(ConsumerRecord::timestamp)
        .isSorted();
  }

  @Test
  void itAddsOnlyWhatIsNewIsPrivateAndAuditsAsKafkaDoes() throws IOException {
    kafka.prepareTopics(1);
    sell("first", 5);
    Backup.Receipt first = backUp();
    List<Manifest.Part> before = archive().manifest().files();
    sell("second", 1);

    Backup.Receipt second = backUp();

    assertThat(second.added()).isEqualTo(8);
    assertThat(second.records()).isEqualTo(first.records() + 8);
    assertThat(archive().manifest().files()).containsAll(before);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder)))
        .isEqualTo("rwx------");
    for (Path file : files()) {
      assertThat(Files.getPosixFilePermissions(file))
          .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }
    try (Cluster cluster = new Cluster(shop)) {
      Summary audited = audit(archive());
      assertThat(audited.verdict()).isEqualTo(Summary.Verdict.BALANCED);
      assertThat(audited)
          .usingRecursiveComparison()
          .ignoringFields("asOf")
          .ignoringCollectionOrderInFields("partitions")
          .isEqualTo(audit(new LiveHistory(cluster)));
    }
  }

  @Test
  void whatWasErasedLeavesEvenIfKafkaHasDroppedItsTombstone() throws Exception {
    kafka.prepareTopics(1);
    for (String orderId : List.of("long-gone", "erased", "kept")) {
      send(Topics.ORDER_DETAILS, null, orderId, ("address of " + orderId).getBytes(UTF_8));
    }
    backUp();
    send(Topics.ORDER_DETAILS, null, "erased", null);
    backUp();
    assertThat(keysIn(Topics.ORDER_DETAILS)).containsExactly("long-gone", "kept");

    // As compaction leaves a key once its tombstone has expired: without a trace.
    TopicPartition details = new TopicPartition(kafka.named(Topics.ORDER_DETAILS), 0);
    trim(details, "compact,delete");
    backUp();

    assertThat(keysIn(Topics.ORDER_DETAILS)).containsExactly("kept");
    assertThat(files()).filteredOn(file -> file.toString().endsWith(".avro")).hasSize(1);
  }

  @Test
  void anInterruptedBackupLeavesTheOneBeforeIt() throws IOException {
    kafka.prepareTopics(1);
    sell("first", 2);
    String first = backUp().digest();
    byte[] firstManifest = Files.readAllBytes(folder.resolve(Manifest.NAME));
    List<Path> firstFiles = files();
    sell("second", 2);

    try (Cluster cluster = new Cluster(shop)) {
      ScanProgress dying =
          (stage, done, total) -> {
            if (stage.equals("Backing up") && done > total / 2) {
              throw new Killed();
            }
          };
      assertThatThrownBy(() -> Backup.into(folder, cluster, dying)).isInstanceOf(Killed.class);
    }
    assertThat(Archive.open(folder, first).alterations()).isEmpty();
    assertThat(files()).isEqualTo(firstFiles);

    // As a kill leaves it between replacing the digest and replacing the manifest.
    String second = backUp().digest();
    Files.move(folder.resolve(Manifest.NAME), folder.resolve(Manifest.NAME + ".new"));
    Files.write(folder.resolve(Manifest.NAME), firstManifest);
    Path halfWritten = Files.writeString(folder.resolve("orders-14.p0.o9.b3.avro"), "half");
    assertThat(archive().digest()).isEqualTo(second);
    assertThat(Archive.open(folder, first).alterations()).isEmpty();

    assertThat(backUp().added()).isZero();
    assertThat(audit(archive()).orders()).isEqualTo(4);
    assertThat(halfWritten).doesNotExist();
  }

  @Test
  void anInterruptedRestoreStartsNoServiceAndGoesOnWithoutAGapOrARepeat() {
    kafka.prepareTopics(1);
    // Enough for several blocks, and for a transaction to be committed before the end.
    try (var writer = kafka.writer()) {
      for (int number = 0; number < 215_000; number++) {
        var unused =
            writer.send(
                new ProducerRecord<>(kafka.named(Topics.STEPS), "key-" + number, new byte[1]));
      }
    }
    backUp();
    Settings target = newShop();
    ScanProgress dying =
        (stage, done, total) -> {
          if (done == 210_000) {
            throw new Killed();
          }
        };

    assertThatThrownBy(() -> Restore.from(folder, null, dying).into(target, restored -> {}))
        .isInstanceOf(Killed.class);
    assertUnfinished(target);
    assertThatThrownBy(() -> restore(target.with("topics.partitions", "2")))
        .hasMessageContaining("half of another restore");
    Consumer<Kafka> dyingLater =
        restored -> {
          throw new Killed();
        };
    assertThatThrownBy(() -> Restore.from(folder, null, ScanProgress.NONE).into(target, dyingLater))
        .isInstanceOf(Killed.class);
    assertUnfinished(target);
    restore(target);

    assertThat(new Kafka(target).prepareTopics()).isEqualTo(1);
    List<ConsumerRecord<String, byte[]>> restored = recordsOf(target, Topics.STEPS);
    assertThat(restored.size()).isEqualTo(215_000);
    assertThat(
            IntStream.range(0, 215_000).filter(at -> !restored.get(at).key().equals("key-" + at)))
        .isEmpty();
  }

  @Test
  void aDamagedBackupAnExportAndUsedTopicsAreRefusedBeforeAnythingIsWritten(@TempDir Path export)
      throws Exception {
    kafka.prepareTopics(1);
    sell("first", 2);
    backUp();
    Settings target = newShop();

    assertThatThrownBy(() -> restore(shop))
        .hasMessageContainingAll("needs empty topics", kafka.named(Topics.ORDERS));
    assertThatThrownBy(() -> Restore.from(folder, "0".repeat(64), ScanProgress.NONE))
        .hasMessageContaining("has the digest");
    ArchiveWriter.export(log, export, ScanProgress.NONE);
    assertThatThrownBy(() -> Restore.from(export, null, ScanProgress.NONE))
        .hasMessageContaining("is an audit export");
    List<Manifest.Part> parts = archive().manifest().files();
    Files.writeString(folder.resolve(parts.get(0).name()), "changed");
    Files.delete(folder.resolve(parts.get(1).name()));
    assertThatThrownBy(() -> restore(target))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(
            parts.get(0).name() + " has changed", parts.get(1).name() + " is missing");
    assertThatThrownBy(this::backUp).hasMessageContaining("is damaged");

    try (Cluster cluster = new Cluster(target)) {
      assertThat(cluster.admin().listTopics().names().get())
          .noneMatch(name -> name.startsWith(target.text("topics.prefix")));
      assertThat(new Kafka(shop).prepareTopics()).isEqualTo(1);
    }
  }

  @Test
  void aBackupOverwritesNeitherAnotherHistoryNorOtherFiles(@TempDir Path other) throws Exception {
    kafka.prepareTopics(1);
    sell("first", 2);
    String digest = backUp().digest();

    // The same topics, lost and filled further than before with other orders.
    try (Cluster cluster = new Cluster(shop)) {
      cluster.admin().deleteTopics(cluster.topics()).all().get();
    }
    new Kafka(shop).prepareTopics(1);
    sell("other", 3);
    assertThatThrownBy(this::backUp).hasMessageContaining("a backup of another history");
    assertThat(Archive.open(folder, digest).alterations()).isEmpty();

    Files.writeString(other.resolve("notes.txt"), "mine");
    folder = other;
    assertThatThrownBy(this::backUp).hasMessageContaining("holds no backup");
    assertThat(files()).hasSize(1);

    trim(new TopicPartition(kafka.named(Topics.PAYMENTS), 0), "delete");
    assertThatThrownBy(this::backUp)
        .isInstanceOf(UnreadableLogException.class)
        .hasMessageContaining("payments has lost records");
  }

  @ParameterizedTest
  @CsvSource({"order-details, 0", "qa-catalog, 1", "memos, 2"})
  void theOnlyCopyOfATopicThatWasMadeAgainIsKept(String name, int writtenSince) throws Exception {
    Topic<?> topic = Topics.ALL.stream().filter(it -> it.name().equals(name)).findAny().get();
    kafka.prepareTopics(1);
    send(topic, 0, "lost", new byte[1]);
    String digest = backUp().digest();
    try (var admin = kafka.admin()) {
      admin.deleteTopics(List.of(kafka.named(topic))).all().get();
      Awaitility.await()
          .until(() -> !admin.listTopics().names().get().contains(kafka.named(topic)));
    }
    new Kafka(shop).prepareTopics(1);
    IntStream.range(0, writtenSince).forEach(n -> send(topic, 0, "new-" + n, new byte[1]));

    assertThatThrownBy(this::backUp).hasMessageContainingAll("another history", name);

    assertThat(archive().digest()).isEqualTo(digest);
    assertThat(keysIn(topic)).containsExactly("lost");
  }

  private static Settings newShop() {
    return Settings.of(
        Map.of(
            "kafka.bootstrap.servers",
            broker.address(),
            "topics.prefix",
            "shop" + SHOPS.incrementAndGet() + "."));
  }

  private void assertUnfinished(Settings target) {
    assertThatThrownBy(() -> new Kafka(target).prepareTopics())
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("a restore that has not finished");
    try (Cluster cluster = new Cluster(target)) {
      assertThatThrownBy(() -> Backup.into(folder, cluster, ScanProgress.NONE))
          .hasMessageContaining("a restore that has not finished");
    }
  }

  private void sell(String name, int orders) {
    IntStream.range(0, orders).forEach(number -> log.place(name + "-" + number).succeed());
    try (var writer = kafka.writer()) {
      for (var record : log.records) {
        String topic = kafka.named(record.topic().substring(TestLog.PREFIX.length()));
        var unused =
            writer.send(new ProducerRecord<>(topic, null, clock++, record.key(), record.value()));
      }
    }
    log.records.clear();
  }

  private <V> void write(Topic<V> topic, String key, V value) {
    send(topic, null, key, kafka.format(topic).encode(value));
  }

  private void send(
      Topic<?> topic, @Nullable Integer partition, String key, byte @Nullable [] value) {
    try (var writer = kafka.writer()) {
      var unused =
          writer.send(new ProducerRecord<>(kafka.named(topic), partition, clock++, key, value));
    }
  }

  /** Removes the partition's first record. */
  private void trim(TopicPartition partition, String policy) throws Exception {
    var topic = new ConfigResource(ConfigResource.Type.TOPIC, partition.topic());
    var change =
        new AlterConfigOp(new ConfigEntry("cleanup.policy", policy), AlterConfigOp.OpType.SET);
    try (var admin = kafka.admin()) {
      admin.incrementalAlterConfigs(Map.of(topic, List.of(change))).all().get();
      Awaitility.await()
          .ignoreExceptions()
          .untilAsserted(
              () ->
                  admin
                      .deleteRecords(Map.of(partition, RecordsToDelete.beforeOffset(1)))
                      .all()
                      .get());
    }
  }

  private Backup.Receipt backUp() {
    try (Cluster cluster = new Cluster(shop)) {
      return Backup.into(folder, cluster, ScanProgress.NONE);
    }
  }

  private Restore.Receipt restore(Settings target) {
    return Restore.from(folder, null, ScanProgress.NONE).into(target, restored -> {});
  }

  private Archive archive() {
    Archive archive = Archive.open(folder, null);
    assertThat(archive.alterations()).isEmpty();
    return archive;
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }

  private List<String> keysIn(Topic<?> topic) {
    List<String> keys = new ArrayList<>();
    Archive archive = archive();
    for (Manifest.Part part : archive.manifest().files()) {
      if (part.topic().equals(kafka.named(topic))) {
        try (PartReader file = archive.read(part, part.schemaId())) {
          for (var record = file.next(); record != null; record = file.next()) {
            keys.add(record.key());
          }
        }
      }
    }
    return keys;
  }

  private static Summary audit(History history) {
    try (Audit audit = Audit.run(history, Scope.of(Period.ALWAYS), ScanProgress.NONE)) {
      return audit.summary();
    }
  }

  private static Map<String, List<String>> byKey(Settings settings, Topic<?> topic) {
    return recordsOf(settings, topic).stream()
        .collect(
            groupingBy(
                ConsumerRecord::key,
                mapping(
                    record -> record.timestamp() + " " + HexFormat.of().formatHex(record.value()),
                    toList())));
  }

  private static List<ConsumerRecord<String, byte[]>> recordsOf(Settings settings, Topic<?> topic) {
    List<ConsumerRecord<String, byte[]>> records = new ArrayList<>();
    try (Cluster cluster = new Cluster(settings);
        Scanner scanner = new Scanner(cluster)) {
      scanner.read(cluster.spans(List.of(cluster.kafka().named(topic))), records::add);
    }
    return records;
  }
}
