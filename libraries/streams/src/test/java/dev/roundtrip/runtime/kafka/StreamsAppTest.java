package dev.roundtrip.runtime.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roundtrip.base.Settings;
import dev.roundtrip.broker.EmbeddedBroker;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.schemas.Topics;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StreamsAppTest {
  private static final StoredType<Long> COUNTS_TABLE = StoredType.of("counts", Long.class);
  private static final Duration PATIENCE = Duration.ofSeconds(90);

  private record Counter(StateTable<Long> counts) implements Worker {
    long count() {
      return counts.get("count").orElse(0L);
    }

    long add() {
      counts.put("count", count() + 1);
      return count();
    }

    long addAnother() {
      long next = counts.get("another").orElse(0L) + 1;
      counts.put("another", next);
      return next;
    }

    long addAndDie() {
      add();
      // A scan hands the change to the store, inside the open transaction.
      throw new IllegalStateException("a bug, after writing " + counts.scan("", null, 1));
    }
  }

  @TempDir Path folder;

  @Test
  void aThreadThatDiesIsReplacedAndWhatItHadNotCommittedIsGone() throws IOException {
    try (EmbeddedBroker broker = EmbeddedBroker.start(folder.resolve("kafka"), 0)) {
      run(
          broker,
          "state",
          stage -> {
            assertThat(stage.ask(0, Counter::add)).succeedsWithin(PATIENCE).isEqualTo(1L);

            assertThat(stage.ask(0, Counter::addAndDie)).failsWithin(PATIENCE);

            long count =
                await()
                    .atMost(PATIENCE)
                    .ignoreExceptions()
                    .until(() -> stage.ask(0, Counter::count).join(), Objects::nonNull);
            assertThat(count).isEqualTo(1);
            assertThat(stage.ask(0, Counter::add)).succeedsWithin(PATIENCE).isEqualTo(2L);
          });
    }
  }

  @Test
  void stateFromAnotherKafkaIsNotBuiltOn() throws IOException {
    try (EmbeddedBroker trial = EmbeddedBroker.start(folder.resolve("trial"), 0);
        EmbeddedBroker real = EmbeddedBroker.start(folder.resolve("real"), 0)) {
      run(trial, "laptop", stage -> stage.ask(0, Counter::add).join());
      // Streams itself notices only a store that is ahead of its changelog.
      run(
          real,
          "server",
          stage -> {
            for (int i = 0; i < 5; i++) {
              stage.ask(0, Counter::addAnother).join();
            }
          });

      run(
          real,
          "laptop",
          stage -> assertThat(stage.ask(0, Counter::count)).succeedsWithin(PATIENCE).isEqualTo(0L));
    }
  }

  private void run(EmbeddedBroker broker, String disk, Consumer<Stage<Counter>> use) {
    Settings settings =
        Settings.of(Map.of("kafka.bootstrap.servers", broker.address()))
            .with("topics.partitions", "1")
            .with("state.dir", folder.resolve(disk).toString());
    try (Host host = Host.listen(settings, 0)) {
      Stage<Counter> stage =
          new Stage<>(
                  host.kafka(), "counter", partition -> new Counter(partition.table(COUNTS_TABLE)))
              .keepsState()
              .reads(Topics.STEPS, (counter, event) -> counter.add());
      try (StreamsApp app = StreamsApp.start(host, "counter", List.of(stage))) {
        await().atMost(PATIENCE).until(() -> app.notReady().isEmpty());
        use.accept(stage);
      }
    }
  }
}
