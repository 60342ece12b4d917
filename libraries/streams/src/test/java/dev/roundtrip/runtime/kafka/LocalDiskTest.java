package dev.roundtrip.runtime.kafka;

import static dev.roundtrip.runtime.kafka.CounterApp.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.topics.Kafka;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rocksdb.ColumnFamilyDescriptor;
import org.rocksdb.ColumnFamilyHandle;
import org.rocksdb.DBOptions;
import org.rocksdb.RocksDB;

/** A disk is a cache: it is used when it can be proven, and rebuilt when it cannot. */
class LocalDiskTest extends OnOneBroker {
  private static final int MANY = 20_000;

  @Test
  void aSoundDiskReadsOnlyWhatItHasMissed() {
    try (CounterApp app = start("a")) {
      app.add("early");
    }
    try (CounterApp other = start("b")) {
      other.add("late");
    }
    List<String> restored = new CopyOnWriteArrayList<>();
    ClientHooks.ON_RESTORE.put(changelog, record -> restored.add(new String(record.key(), UTF_8)));

    try (CounterApp app = start("a")) {
      assertThat(app.count("early") + app.count("late")).isEqualTo(2);
    }

    assertThat(restored).contains("counts/late").doesNotContain("counts/early");
  }

  @Test
  void whatAnOlderReleaseHasWrittenToTheDiskMeanwhileIsNotBelieved() throws Exception {
    try (CounterApp app = start("a")) {
      app.add("n");
    }
    Path older;
    try (Stream<Path> files = Files.walk(disks)) {
      older = files.filter(file -> file.endsWith("0_0")).findAny().orElseThrow();
    }
    older = Files.createDirectories(older.resolve("rocksdb/counter"));
    List<ColumnFamilyHandle> handles = new ArrayList<>();
    List<ColumnFamilyDescriptor> families =
        Stream.of("default", "offsets")
            .map(family -> new ColumnFamilyDescriptor(family.getBytes(UTF_8)))
            .toList();
    try (DBOptions options = new DBOptions();
        RocksDB db =
            RocksDB.open(
                options.setCreateIfMissing(true).setCreateMissingColumnFamilies(true),
                older.toString(),
                families,
                handles)) {
      db.put("counts/n".getBytes(UTF_8), "99".getBytes(UTF_8));
      handles.forEach(ColumnFamilyHandle::close);
    }

    try (CounterApp app = start("a")) {
      assertThat(app.count("n")).isEqualTo(1);
    }
    assertThat(older).doesNotExist();
  }

  @ParameterizedTest(name = "deleted by a release that writes no stamps: {0}")
  @ValueSource(booleans = {false, true})
  void aDeletionThatCompactionHasDroppedIsNotMissed(boolean unstamped) throws Exception {
    try (CounterApp app = start("old")) {
      app.add("paused");
    }
    if (unstamped) {
      try (var writer = new Kafka(settings()).writer()) {
        writer.send(new ProducerRecord<>(changelog, "counts/paused", null)).get();
      }
    } else {
      try (CounterApp other = start("other")) {
        other.ask(
            0,
            counter -> {
              counter.counts().delete("paused");
              return true;
            });
      }
    }
    compactAway("counts/paused");

    try (CounterApp app = start("old")) {
      assertThat(app.count("paused")).isZero();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"overwritten", "truncated", "without CURRENT"})
  void aDamagedDiskIsRebuilt(String damage) throws IOException {
    fill();
    Path table = largestTable();
    switch (damage) {
      case "overwritten" -> overwrite(table);
      case "truncated" -> Files.write(table, new byte[100]);
      default -> Files.delete(table.resolveSibling("CURRENT"));
    }

    try (CounterApp app = start("a")) {
      assertThat(app.ask(0, LocalDiskTest::scanAll)).isEqualTo(MANY);
    }
  }

  @ParameterizedTest(name = "met by a scan: {0}")
  @ValueSource(booleans = {false, true})
  void damageMetWhileRunningLeadsToARebuildAndToNoWrongAnswer(boolean scan) throws IOException {
    fill();
    Path table = largestTable();
    try (CounterApp app = start("a", withShortSessions()).ready()) {
      overwrite(table);

      assertThat(app.<Integer>ask(0, scan ? LocalDiskTest::scanAll : LocalDiskTest::getAll))
          .isEqualTo(MANY);
    }
  }

  private void fill() {
    try (CounterApp app = start("a")) {
      app.ask(
          0,
          counter -> {
            for (int i = 0; i < MANY; i++) {
              counter.counts().put("key" + i, 1L);
            }
            return true;
          });
    }
  }

  private static int scanAll(CounterApp.Counter counter) {
    return counter.counts().scan("", null, 2 * MANY).size();
  }

  private static int getAll(CounterApp.Counter counter) {
    int found = 0;
    for (int i = 0; i < MANY; i++) {
      found += (int) counter.count("key" + i);
    }
    return found;
  }

  /** Only while no app runs, because RocksDB renames and deletes files as it goes. */
  private Path largestTable() throws IOException {
    try (Stream<Path> files = Files.walk(disks)) {
      return files
          .filter(file -> file.toString().endsWith(".sst"))
          .max(Comparator.comparing(file -> file.toFile().length()))
          .orElseThrow();
    }
  }

  private static void overwrite(Path table) throws IOException {
    assertThat(table).exists();
    try (RandomAccessFile file = new RandomAccessFile(table.toFile(), "rw")) {
      file.seek(file.length() / 2);
      file.writeLong(0x5555555555555555L);
    }
  }

  private void compactAway(String key) throws Exception {
    List<AlterConfigOp> eager =
        Stream.of("segment.ms=1", "delete.retention.ms=1", "min.cleanable.dirty.ratio=0")
            .map(setting -> setting.split("=", 2))
            .map(
                pair ->
                    new AlterConfigOp(new ConfigEntry(pair[0], pair[1]), AlterConfigOp.OpType.SET))
            .toList();
    admin
        .incrementalAlterConfigs(
            Map.of(new ConfigResource(ConfigResource.Type.TOPIC, changelog), eager))
        .all()
        .get();
    Kafka kafka = new Kafka(settings());
    TopicPartition partition = new TopicPartition(changelog, 0);
    try (var writer = kafka.writer();
        var reader = kafka.reader(Map.of("fetch.max.wait.ms", 10))) {
      reader.assign(List.of(partition));
      eventually()
          .pollInSameThread()
          .until(
              () -> {
                // Only a segment that has been closed is cleaned.
                long end =
                    writer
                        .send(new ProducerRecord<>(changelog, "counts/x", "1".getBytes(UTF_8)))
                        .get()
                        .offset();
                List<String> keys = new ArrayList<>();
                reader.seek(partition, 0);
                while (reader.position(partition) <= end) {
                  reader.poll(Duration.ofMillis(100)).forEach(record -> keys.add(record.key()));
                }
                return !keys.contains(key);
              });
    }
  }
}
