package dev.roundtrip.runtime.kafka;

import dev.roundtrip.base.Settings;
import dev.roundtrip.broker.EmbeddedBroker;
import dev.roundtrip.topics.Kafka;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** A broker for the class, whose log cleaner never rests, and a service's name for each test. */
@SuppressWarnings("NullAway.Init") // JUnit sets the fields.
abstract class OnOneBroker {
  static EmbeddedBroker broker;
  static Admin admin;

  final String name = "s" + UUID.randomUUID();
  final String changelog = CounterApp.changelogOf(name);
  @TempDir Path disks;

  @BeforeAll
  static void startBroker(@TempDir Path data) throws IOException {
    broker =
        EmbeddedBroker.start(
            data,
            0,
            config ->
                config.putAll(
                    Map.of("log.cleaner.backoff.ms", "50", "group.min.session.timeout.ms", "1")));
    admin = new Kafka(CounterApp.on(broker.address())).admin();
  }

  @AfterAll
  static void stopBroker() {
    admin.close();
    broker.close();
  }

  static Settings settings() {
    return ClientHooks.in(CounterApp.on(broker.address()));
  }

  /** A thread that dies keeps its partitions until its session ends. */
  static Settings withShortSessions() {
    return settings().with("kafka.session.timeout.ms", "3000");
  }

  CounterApp start(String disk) {
    return start(disk, settings());
  }

  CounterApp start(String disk, Settings settings) {
    return new CounterApp(settings, name, disks.resolve(disk));
  }
}
