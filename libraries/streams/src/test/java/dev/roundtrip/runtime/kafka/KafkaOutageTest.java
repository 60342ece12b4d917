package dev.roundtrip.runtime.kafka;

import static dev.roundtrip.runtime.kafka.CounterApp.PATIENCE;
import static dev.roundtrip.runtime.kafka.CounterApp.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.broker.EmbeddedBroker;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KafkaOutageTest {
  @TempDir Path folder;

  @Test
  void anIdleServiceIsNotReadyUntilKafkaIsBack() throws IOException {
    outage(Duration.ofSeconds(1), false);
  }

  /** Long enough for a commit to time out, and for the thread that replaces it to give up. */
  @Test
  @Tag("heavy")
  void aBusyServiceIsNotReadyThroughoutAndKeepsOnlyWhatWasCommitted() throws IOException {
    outage(Duration.ofMinutes(3), true);
  }

  private void outage(Duration length, boolean busy) throws IOException {
    EmbeddedBroker broker = EmbeddedBroker.start(folder.resolve("kafka"), 0);
    try (CounterApp app =
        new CounterApp(CounterApp.on(broker.address()), "outage", folder.resolve("a"))) {
      app.ready().add("n");

      broker.close();
      if (busy) {
        app.addUnanswered(0, "n");
      }

      eventually()
          .during(length)
          .atMost(length.plus(PATIENCE))
          .until(app::notReady, "waiting for Kafka"::equals);
      broker = EmbeddedBroker.start(folder.resolve("kafka"), broker.port());
      assertThat(app.ready().add("n")).isEqualTo(2);
    } finally {
      broker.close();
    }
  }
}
