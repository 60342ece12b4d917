package dev.roundtrip.runtime.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.base.Formats;
import dev.roundtrip.base.Settings;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Standing;
import dev.roundtrip.schemas.Topic;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.topics.Kafka;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.TopologyTestDriver;

/** A service's stages on a {@link TopologyTestDriver}, spoken to in events. */
public final class TestTopology implements AutoCloseable {
  public static final Kafka KAFKA = new Kafka(Settings.of(Map.of()));
  public static final Instant START = Instant.parse("2026-01-01T00:00:00Z");
  public static final Context CONTEXT = new Context(5000, "JPY", "main", START, null, Map.of());

  static {
    // As in a new installation.
    KAFKA.finishedFormat().learn(Formats.CURRENT);
  }

  private final TopologyTestDriver driver;

  public TestTopology(Path state, List<? extends Stage<?>> stages) {
    this(state, stages, START);
  }

  public TestTopology(Path state, List<? extends Stage<?>> stages, Instant start) {
    Properties config = new Properties();
    config.put("application.id", "service");
    config.put("state.dir", state.toString());
    driver = new TopologyTestDriver(Stage.topologyOf(stages), config, start);
  }

  /** A step's event about an order on the standard route. It names no cause. */
  public static Event event(
      String orderId, String step, int sequence, Signal signal, SpecificRecord body) {
    Failure cause = signal == Signal.GAVE_UP ? Failure.of(step, Failure.REFUSED) : null;
    return new Event(
        orderId,
        step,
        sequence,
        null,
        START,
        body.getSchema().getName(),
        signal,
        cause == null ? Standing.DONE : Standing.CLOSED,
        null,
        null,
        Route.STANDARD,
        cause,
        CONTEXT,
        body);
  }

  public void send(Event event) {
    send(Topics.of(event.step()), event.orderId(), event);
  }

  public <V> void send(Topic<V> topic, String key, V value) {
    driver
        .createInputTopic(KAFKA.named(topic), new StringSerializer(), new ByteArraySerializer())
        .pipeInput(key, KAFKA.format(topic).encode(value));
  }

  /** What has been published since the last call. */
  public <V> List<V> published(Topic<V> topic) {
    return publishedWithKeys(topic).stream().map(record -> record.value).toList();
  }

  public <V> List<KeyValue<String, V>> publishedWithKeys(Topic<V> topic) {
    return driver
        .createOutputTopic(
            KAFKA.named(topic), new StringDeserializer(), KAFKA.format(topic).deserializer())
        .readKeyValuesToList();
  }

  public List<String> typesPublished(Topic<Event> topic) {
    return published(topic).stream().map(Event::type).toList();
  }

  /** Lets time pass, a second at a time so that no worker takes it for downtime. */
  public void pass(Duration time) {
    for (long left = time.toMillis(); left > 0; left -= 1000) {
      driver.advanceWallClockTime(Duration.ofMillis(Math.min(left, 1000)));
    }
  }

  /** Lets time pass in which the service does not run. */
  public void standStill(Duration time) {
    driver.advanceWallClockTime(time);
  }

  public <W extends Worker, T> T ask(Stage<W> stage, Function<W, T> question) {
    CompletableFuture<T> answer = stage.ask(0, question);
    pass(Duration.ofMillis(1));
    assertThat(answer).isDone();
    return answer.join();
  }

  @Override
  public void close() {
    driver.close();
  }
}
