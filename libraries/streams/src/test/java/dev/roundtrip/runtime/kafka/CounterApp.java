package dev.roundtrip.runtime.kafka;

import static java.util.Objects.requireNonNull;
import static org.awaitility.Awaitility.await;

import dev.roundtrip.base.Settings;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.topics.Kafka;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.awaitility.core.ConditionFactory;

/** One instance of the smallest service that keeps state, on a real broker. */
final class CounterApp implements AutoCloseable {
  static final Duration PATIENCE = Duration.ofSeconds(90);

  private static final StoredType<Long> COUNTS = StoredType.of("counts", Long.class);

  record Counter(StateTable<Long> counts) implements Worker, Deriver {
    static Counter on(PartitionState partition) {
      return new Counter(partition.table(COUNTS));
    }

    long count(String key) {
      return counts.get(key).orElse(0L);
    }

    long add(String key) {
      counts.put(key, count(key) + 1);
      return count(key);
    }
  }

  final Stage<Counter> stage;
  private final Host host;
  private final StreamsApp app;

  /** The service's name is its group's, so tests with different names can share a broker. */
  CounterApp(Settings settings, String name, Path disk) {
    host = Host.listen(settings.with("state.dir", disk.toString()), 0);
    stage = stage(host.kafka());
    try {
      app = StreamsApp.start(host, name, List.of(stage));
    } catch (RuntimeException refused) {
      host.close();
      throw refused;
    }
  }

  /** Only its count of events follows from the record. */
  static Stage<Counter> stage(Kafka kafka) {
    BiConsumer<Counter, Event> count = (counter, event) -> counter.add("events");
    return new Stage<>(kafka, "counter", Counter::on)
        .keepsState()
        .reads(Topics.STEPS, count)
        .derivedBy(Derivation.of(Counter::on).folds(Topics.STEPS, count));
  }

  static Settings on(String kafka) {
    return Settings.of(Map.of("kafka.bootstrap.servers", kafka, "topics.partitions", "1"));
  }

  static String groupOf(String name) {
    return "roundtrip." + name;
  }

  static String changelogOf(String name) {
    return groupOf(name) + "-counter-changelog";
  }

  static ConditionFactory eventually() {
    return await().atMost(PATIENCE).pollDelay(Duration.ZERO).pollInterval(Duration.ofMillis(20));
  }

  /** Why it is not ready, or an empty text. */
  String notReady() {
    return app.notReady().orElse("");
  }

  CounterApp ready() {
    eventually().until(this::notReady, String::isEmpty);
    return this;
  }

  /** Asks until it is answered, as a caller does. */
  <T> T ask(int partition, Function<Counter, T> question) {
    return eventually()
        .ignoreExceptions()
        .until(() -> stage.ask(partition, question).get(30, TimeUnit.SECONDS), Objects::nonNull);
  }

  long count(String key) {
    return ask(0, counter -> counter.count(key));
  }

  long add(String key) {
    return ask(0, counter -> counter.add(key));
  }

  /** Nobody waits for this write, so only the commit interval, a stop or a rebalance commits it. */
  void addUnanswered(int partition, String key) {
    Stage.Live<Counter> live = requireNonNull(stage.live.get(partition));
    CompletableFuture<Long> added = new CompletableFuture<>();
    live.partition().post(() -> added.complete(live.worker().add(key)));
    added.join();
  }

  @Override
  public void close() {
    app.close();
    host.close();
  }
}
