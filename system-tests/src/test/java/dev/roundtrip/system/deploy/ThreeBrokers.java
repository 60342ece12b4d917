package dev.roundtrip.system.deploy;

import static dev.roundtrip.system.Shop.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.broker.EmbeddedBroker;
import dev.roundtrip.system.Folders;
import dev.roundtrip.system.RoundtripProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.common.Uuid;

/** A Kafka cluster of three processes, with the settings that docs/operations.md asks for. */
final class ThreeBrokers implements AutoCloseable {
  private static final String SETTINGS =
      """
      process.roles=broker,controller
      node.id=%d
      log.dirs=%s
      listeners=PLAINTEXT://127.0.0.1:%d,CONTROLLER://127.0.0.1:%d
      controller.listener.names=CONTROLLER
      controller.quorum.voters=%s
      offsets.topic.num.partitions=3
      transaction.state.log.num.partitions=3
      broker.heartbeat.interval.ms=500
      broker.session.timeout.ms=3000
      transaction.abort.timed.out.transaction.cleanup.interval.ms=1000
      """;

  private final List<Integer> ports =
      Stream.generate(() -> EmbeddedBroker.freePort(0)).distinct().limit(6).toList();
  private final List<Path> configs = new ArrayList<>();
  private final Map<Integer, RoundtripProcess> running = new HashMap<>();

  ThreeBrokers() throws IOException {
    String voters =
        "0@127.0.0.1:%d,1@127.0.0.1:%d,2@127.0.0.1:%d"
            .formatted(ports.get(3), ports.get(4), ports.get(5));
    for (int node = 0; node < 3; node++) {
      Path folder = Folders.next();
      configs.add(
          Files.writeString(
              folder.resolve("server.properties"),
              SETTINGS.formatted(
                  node, folder.resolve("data"), ports.get(node), ports.get(node + 3), voters)));
    }
    Uuid cluster = Uuid.randomUuid();
    configs.stream()
        .map(
            config ->
                RoundtripProcess.program(
                    "kafka.tools.StorageTool", "format", "-t", cluster, "-c", config))
        .toList()
        .forEach(format -> assertThat(format.exitStatus()).as(format::output).isZero());
    List.of(0, 1, 2).forEach(this::start);
  }

  String address() {
    return ports.stream()
        .limit(3)
        .map(port -> "127.0.0.1:" + port)
        .collect(Collectors.joining(","));
  }

  void start(int node) {
    running.put(node, RoundtripProcess.program("kafka.Kafka", configs.get(node)));
  }

  void kill(int node) {
    running.get(node).close();
  }

  /** Waits until every partition has three replicas in sync. */
  void awaitWhole() {
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", address()))) {
      eventually()
          .pollInterval(Duration.ofMillis(500))
          .ignoreExceptions()
          .until(
              () ->
                  admin
                      .describeTopics(
                          admin
                              .listTopics(new ListTopicsOptions().listInternal(true))
                              .names()
                              .get())
                      .allTopicNames()
                      .get()
                      .values()
                      .stream()
                      .flatMap(topic -> topic.partitions().stream())
                      .allMatch(partition -> partition.isr().size() == 3));
    }
  }

  @Override
  public void close() {
    running.values().forEach(RoundtripProcess::close);
  }
}
