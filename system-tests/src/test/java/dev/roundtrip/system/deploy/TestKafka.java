package dev.roundtrip.system.deploy;

import dev.roundtrip.broker.EmbeddedBroker;
import dev.roundtrip.system.Folders;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.kafka.KafkaContainer;

/**
 * The Kafka that deployed services are tested on: Apache's image when Docker is there, and the
 * embedded broker when it is not, or with {@code -Dkafka=embedded}. Tests keep apart by prefix.
 */
final class TestKafka {
  static final String ADDRESS = start();

  private TestKafka() {}

  private static String start() {
    if (!"embedded".equals(System.getProperty("kafka"))
        && DockerClientFactory.instance().isDockerAvailable()) {
      KafkaContainer container = new KafkaContainer("apache/kafka:4.4.0");
      container.start();
      return container.getBootstrapServers();
    }
    try {
      return EmbeddedBroker.start(Folders.next(), 0).address();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
