package dev.roundtrip.runtime.kafka;

import static dev.roundtrip.runtime.kafka.CounterApp.PATIENCE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roundtrip.base.Settings;
import dev.roundtrip.broker.EmbeddedBroker;
import dev.roundtrip.topics.Kafka;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RestoredKafkaTest {
  private static final String CHANGELOG = CounterApp.changelogOf("restored");

  @Test
  void neitherAnOldDiskNorARunningStandbyKeepsWhatASnapshotHasForgotten(@TempDir Path folder)
      throws Exception {
    int port = EmbeddedBroker.freePort(0);
    // With no lag accepted, the second instance starts as a standby.
    Settings settings =
        ClientHooks.in(CounterApp.on("127.0.0.1:" + port))
            .with("kafka.acceptable.recovery.lag", "0");
    try (var unused = EmbeddedBroker.start(folder.resolve("kafka"), port);
        CounterApp app = new CounterApp(settings, "restored", folder.resolve("a"))) {
      app.add("kept");
    }
    copy(folder.resolve("kafka"), folder.resolve("snapshot"));

    CompletableFuture<Void> frozen = new CompletableFuture<>();
    CompletableFuture<Void> thaw = new CompletableFuture<>();
    ClientHooks.ON_RESTORE.put(
        CHANGELOG,
        record -> {
          if (new String(record.key(), UTF_8).equals("counts/forgotten")) {
            frozen.complete(null);
            thaw.join();
          }
        });
    CounterApp standby;
    try (var unused = EmbeddedBroker.start(folder.resolve("kafka"), port);
        CounterApp app = new CounterApp(settings, "restored", folder.resolve("a")).ready()) {
      standby = new CounterApp(settings, "restored", folder.resolve("b")).ready();
      app.add("forgotten");
      assertThat(frozen).succeedsWithin(PATIENCE);
      assertThat(standby.stage.live).isEmpty();
    }

    long stoppedAt = System.nanoTime();
    SoftAssertions softly = new SoftAssertions();
    try (var unused = EmbeddedBroker.start(folder.resolve("snapshot"), port)) {
      // Streams itself notices only a store that is ahead of its changelog.
      try (var writer = new Kafka(CounterApp.on("127.0.0.1:" + port)).writer()) {
        for (int i = 0; i < 20; i++) {
          writer.send(new ProducerRecord<>(CHANGELOG, "counts/new" + i, "1".getBytes(UTF_8))).get();
        }
      }
      // An embedded broker with next to no data can come back sooner than any real one.
      await()
          .until(() -> System.nanoTime() - stoppedAt > ProvenStore.MAX_UNPROVEN_SILENCE.toNanos());
      thaw.complete(null);
      try (standby) {
        softly.assertThat(standby.count("forgotten")).as("on the standby").isZero();
        softly.assertThat(standby.count("kept") + standby.count("new0")).isEqualTo(2);
      }
      try (CounterApp app = new CounterApp(settings, "restored", folder.resolve("a"))) {
        softly.assertThat(app.count("forgotten")).as("on the old disk").isZero();
        softly.assertThat(app.count("kept") + app.count("new0")).isEqualTo(2);
      }
    }
    softly.assertAll();
  }

  private static void copy(Path from, Path to) throws IOException {
    try (Stream<Path> files = Files.walk(from)) {
      for (Path file : files.toList()) {
        Files.copy(file, to.resolve(from.relativize(file)));
      }
    }
  }
}
