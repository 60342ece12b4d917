package dev.roundtrip.runtime.kafka;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.metrics.Reading;
import dev.roundtrip.topics.Kafka;
import dev.roundtrip.topics.OlderInstances;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.streams.CloseOptions;
import org.apache.kafka.streams.CloseOptions.GroupMembershipOperation;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.errors.StreamsException;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One service's Kafka Streams application. */
public final class StreamsApp implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(StreamsApp.class);
  private static final Duration AFTER_FAILURE = Duration.ofSeconds(1);
  private static final Duration MAX_SILENCE = Duration.ofSeconds(5);
  private static final Duration MAX_CLOSE = Duration.ofSeconds(20);

  /** By then a broker has aborted the transaction of any instance that died. */
  private static final int TIMEOUTS_TO_HANG = 3;

  /** What a shop may tune through {@code kafka.*}. */
  private static final Map<String, Object> DEFAULTS =
      Map.ofEntries(
          // The commit loop commits when somebody waits. This is for when nobody does.
          Map.entry("commit.interval.ms", 1000),
          Map.entry("max.task.idle.ms", -1),
          Map.entry("max.poll.records", 5000),
          Map.entry("buffered.records.per.partition", 10_000),
          Map.entry("compression.type", "lz4"),
          Map.entry("batch.size", 128 * 1024),
          Map.entry("retry.backoff.ms", 10),
          // A dead instance must be replaced, and its open transaction ended, well within a
          // deadline.
          Map.entry("session.timeout.ms", 6000),
          Map.entry("heartbeat.interval.ms", 500),
          Map.entry("transaction.timeout.ms", 8000),
          Map.entry("probing.rebalance.interval.ms", 60_000),
          Map.entry("max.warmup.replicas", 6),
          Map.entry("num.standby.replicas", 1));

  /** What the guarantees rest on. */
  private static final Map<String, Object> FIXED =
      Map.of(
          "processing.guarantee",
          StreamsConfig.EXACTLY_ONCE_V2,
          "enable.transactional.statestores",
          true,
          "group.protocol",
          "classic",
          "auto.offset.reset",
          "earliest",
          "max.request.size",
          Kafka.MAX_RECORD_BYTES,
          "rocksdb.config.setter",
          StoreTuning.class);

  private final Host host;
  private final String name;
  private final List<Stage<?>> stages;
  private final int partitions;
  private final KafkaStreams streams;
  private final KafkaWatch watch;
  private volatile @Nullable String refusal;
  private volatile boolean threadDied;

  private StreamsApp(Host host, String name, List<Stage<?>> stages) {
    this.host = host;
    this.name = name;
    this.stages = stages;
    this.partitions = host.kafka().prepareTopics();
    String group = host.kafka().named(name);
    List<Changelog> changelogs = new ArrayList<>();
    for (Stage<?> stage : stages) {
      stage
          .changelog(group, partitions)
          .map(plan -> Changelog.prepare(group, stage, plan))
          .ifPresent(
              changelog -> {
                changelogs.add(changelog);
                stage.stores = new ProvenStores(stage.name, changelog);
              });
    }
    Duration transactionTimeout;
    try {
      StreamsConfig config = new StreamsConfig(config());
      Object millis = config.getProducerConfigs(name).get("transaction.timeout.ms");
      this.streams = new KafkaStreams(Stage.topologyOf(stages), config, new LoopClients());
      transactionTimeout = Duration.ofMillis(Long.parseLong(String.valueOf(millis).strip()));
    } catch (StreamsException | ConfigException e) {
      throw new BadInputException(
          "%s cannot start: %s. Check the kafka.* settings, and that no other instance uses this state.dir."
              .formatted(name, e.getMessage()));
    }
    this.watch = new KafkaWatch(host.kafka(), needs(changelogs, transactionTimeout));
  }

  private KafkaWatch.Needs needs(List<Changelog> changelogs, Duration transactionTimeout) {
    Set<String> read = new TreeSet<>();
    changelogs.forEach(changelog -> read.add(changelog.name()));
    stages.forEach(stage -> read.addAll(stage.inputs.keySet()));
    Set<String> all = new TreeSet<>(read);
    stages.forEach(stage -> stage.outputs().forEach(topic -> all.add(host.kafka().named(topic))));
    return new KafkaWatch.Needs(
        all, read, changelogs, transactionTimeout.multipliedBy(TIMEOUTS_TO_HANG), this::refuse);
  }

  /** Stops for good, since to go on would build new state on none. */
  private void refuse(String why) {
    if (refusal == null) {
      refusal = why;
      stop(Duration.ZERO);
    }
  }

  /** Waits for Kafka, then starts. The name, with the topic prefix, is the consumer group's. */
  public static StreamsApp start(Host host, String name, List<Stage<?>> stages) {
    StreamsApp app = new StreamsApp(host, name, stages);
    app.streams.setUncaughtExceptionHandler(app::replaceThread);
    app.streams.setStateListener(
        (now, before) -> app.threadDied &= now != KafkaStreams.State.RUNNING);
    app.watch.start();
    app.streams.start();
    host.metrics().onScrape(app::readings);
    return app;
  }

  private Map<String, Object> config() {
    Map<String, Object> config = new HashMap<>(DEFAULTS);
    // The same disk is the same instance: after a restart it takes its old place without a wait.
    config.put("group.instance.id", instanceId(ownFile(".instance")));
    config.putAll(host.kafka().clientConfig());
    config.compute("group.instance.id", (key, id) -> OlderInstances.mark(id));
    config.putAll(FIXED);
    config.put("application.id", host.kafka().named(name));
    config.put("application.server", host.address());
    config.put("state.dir", stateFolder().toString());
    return config;
  }

  private Path stateFolder() {
    return Path.of(host.settings().text("state.dir")).toAbsolutePath();
  }

  private Path ownFile(String suffix) {
    return stateFolder().resolve(host.kafka().named(name) + suffix);
  }

  private static BadInputException unwritable(IOException cause) {
    return new BadInputException("state.dir cannot be written: " + cause.getMessage());
  }

  private static String instanceId(Path file) {
    try {
      if (!Files.exists(file) || Files.size(file) == 0) {
        Files.createDirectories(requireNonNull(file.getParent()));
        Files.writeString(file, UUID.randomUUID().toString());
      }
      return Files.readString(file);
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  private StreamThreadExceptionResponse replaceThread(Throwable cause) {
    if (stages.stream().noneMatch(stage -> stage.stopping)) {
      threadDied = true;
      LOG.error("A stream thread of {} died, and is being replaced", name, cause);
      LockSupport.parkNanos(AFTER_FAILURE.toNanos());
    }
    return StreamThreadExceptionResponse.REPLACE_THREAD;
  }

  /** How requests reach the instance that owns their key in this stage. */
  public <W extends Worker> PartitionRouter<W> routerOf(Stage<W> stage) {
    return new PartitionRouter<>(host, streams, stage, partitions);
  }

  /** Why it has stopped for good, if it has. */
  public Optional<String> refusal() {
    return Optional.ofNullable(refusal);
  }

  /** Why a request would not be served now, if it would not. The deepest cause comes first. */
  public Optional<String> notReady() {
    return refusal().or(watch::notReady).or(this::stalled).or(this::notRunning);
  }

  private Optional<String> stalled() {
    for (Stage<?> stage : stages) {
      String stalledBy = stage.stalledBy;
      if (stalledBy != null) {
        return Optional.of(stalledBy);
      }
      if (stage.live.values().stream().anyMatch(live -> live.partition().silentFor(MAX_SILENCE))) {
        return Optional.of("waiting for Kafka");
      }
    }
    return Optional.empty();
  }

  private Optional<String> notRunning() {
    KafkaStreams.State state = streams.state();
    if (state.isRunningOrRebalancing()) {
      // Streams stays RUNNING with no thread left, and while it rebuilds a task that it had.
      List<Stage<?>> unserved = stages.stream().filter(stage -> !served(stage)).toList();
      if (unserved.stream().anyMatch(this::restoring)) {
        return Optional.of("restoring its state from Kafka");
      }
      if (!unserved.isEmpty()) {
        return Optional.of(
            threadDied
                ? "a stream thread died, and is being replaced; the log says why"
                : "waiting for its partitions");
      }
    }
    return state == KafkaStreams.State.RUNNING
        ? Optional.empty()
        : Optional.of("Kafka Streams is " + state.name().toLowerCase(Locale.ROOT));
  }

  /** Whether each partition has a worker here, or another instance as its owner. */
  private boolean served(Stage<?> stage) {
    return IntStream.range(0, partitions).noneMatch(partition -> unserved(stage, partition));
  }

  private boolean restoring(Stage<?> stage) {
    ProvenStores stores = stage.stores;
    return stores != null
        && stores.open.keySet().stream().anyMatch(partition -> unserved(stage, partition));
  }

  private boolean unserved(Stage<?> stage, int partition) {
    return !stage.owns(partition)
        && PartitionRouter.otherOwner(host, streams, stage, partition).isEmpty();
  }

  private List<Reading> readings() {
    double lag =
        streams.metrics().values().stream()
            .filter(metric -> metric.metricName().name().equals("records-lag"))
            .filter(metric -> !metric.metricName().tags().toString().contains("restore-consumer"))
            .mapToDouble(metric -> (Double) metric.metricValue())
            .filter(Double::isFinite)
            .sum();
    long deadLetters = stages.stream().mapToLong(stage -> stage.deadLetters.sum()).sum();
    int owned = stages.get(0).live.size();
    return List.of(
        Reading.of("roundtrip_lag_records", lag, "group", name),
        Reading.of("roundtrip_dead_letters_total", (double) deadLetters, "group", name),
        Reading.of("roundtrip_partitions_owned", owned, "group", name));
  }

  @Override
  public void close() {
    watch.close();
    stop(MAX_CLOSE);
  }

  private void stop(Duration patience) {
    stages.forEach(stage -> stage.stopping = true);
    // Leaving the group hands the partitions on now, and not when the session times out.
    streams.close(
        CloseOptions.timeout(patience)
            .withGroupMembershipOperation(GroupMembershipOperation.LEAVE_GROUP));
  }
}
