package dev.roundtrip.console.kafka;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.roundtrip.audit.log.Cluster;
import dev.roundtrip.audit.log.Position;
import dev.roundtrip.audit.log.UnreadableLogException;
import dev.roundtrip.audit.topics.DeadLetter;
import dev.roundtrip.audit.topics.DeadLetters;
import dev.roundtrip.audit.topics.Lag;
import dev.roundtrip.audit.topics.Message;
import dev.roundtrip.audit.topics.MessageFilter;
import dev.roundtrip.audit.topics.Tail;
import dev.roundtrip.audit.topics.TopicSummary;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Period;
import dev.roundtrip.base.Settings;
import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.console.remote.Fetch;
import dev.roundtrip.console.remote.ServiceException;
import dev.roundtrip.schemas.Topics;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** Topics and lag, straight from Kafka. It connects on first use, so starting costs nothing. */
public final class KafkaReader implements AutoCloseable {
  private static final Duration LAG_LIFETIME = Duration.ofSeconds(2);
  private static final Duration MAX_LAG_AGE = Duration.ofSeconds(20);

  private record Measurement(Fetch<List<Lag>> lags, Instant at) {}

  private final Settings settings;
  private final ExecutorService measurer =
      Executors.newSingleThreadExecutor(task -> new Thread(task, "console-lag"));
  private final AtomicBoolean measuring = new AtomicBoolean();
  private volatile @Nullable Measurement latest;
  private @Nullable Cluster cluster;

  public KafkaReader(Settings settings) {
    this.settings = settings;
  }

  /**
   * The latest measurement, if there is a recent one. The next is made in the background, because
   * the overview must not wait for a Kafka that is down.
   */
  public Optional<Fetch<List<Lag>>> lag() {
    if (noOlderThan(LAG_LIFETIME).isEmpty() && measuring.compareAndSet(false, true)) {
      measurer.execute(
          () -> {
            try {
              latest = new Measurement(read(Lag::list), SteadyClock.now());
            } finally {
              measuring.set(false);
            }
          });
    }
    return noOlderThan(MAX_LAG_AGE).map(Measurement::lags);
  }

  public List<TopicSummary> topics() {
    return read(TopicSummary::list).get();
  }

  public List<DeadLetter> deadLetters() {
    return read(from -> new DeadLetters(from).list()).get();
  }

  /** Whether its records can be decoded, which those of a service's own store cannot. */
  public boolean readable(String topic) {
    String prefix = settings.optional("topics.prefix").orElse("");
    return Topics.ALL.stream().anyMatch(known -> topic.equals(prefix + known.name()));
  }

  /** A topic's last so many records before these positions, oldest first. */
  public List<Message> latest(String topic, int count, List<Position> before) {
    return tail(
        new MessageFilter(List.of(topic), null, List.of(), Period.ALWAYS),
        tail -> tail.before(before).latest(count));
  }

  /** The records of an order's events, given by id with their times, oldest first. */
  public List<Message> eventsOf(String orderId, Map<String, Instant> events) {
    return tail(MessageFilter.order(orderId), tail -> tail.around(events));
  }

  /** All an order's events, oldest first. It takes as long as reading that period of the log. */
  public List<Message> eventsOf(String orderId, Period period) {
    return tail(
        new MessageFilter(List.of(), orderId, List.of(), period),
        tail -> {
          List<Message> events = new ArrayList<>();
          tail.fromStart(events::add);
          return events;
        });
  }

  private List<Message> tail(MessageFilter filter, Function<Tail, List<Message>> reading) {
    return read(from -> {
          try (Tail tail = new Tail(from, filter)) {
            return reading.apply(tail);
          }
        })
        .get();
  }

  /** A SKU's last so many counts and adjustments, oldest first. Their key is the warehouse. */
  public List<Message> stockChanges(String warehouse, String sku, int count) {
    return tail(
        new MessageFilter(
            List.of(Topics.STOCK.name()),
            warehouse,
            List.of("StockSet", "StockAdjusted"),
            Period.ALWAYS),
        tail -> tail.only(message -> sku.equals(message.data().get("sku"))).latest(count));
  }

  /** The service that reads as this consumer group. */
  public String serviceOf(String group) {
    String prefix = Pattern.quote(settings.optional("topics.prefix").orElse(""));
    return group.replaceAll("^" + prefix + "|-service$", "");
  }

  private Optional<Measurement> noOlderThan(Duration age) {
    return Optional.ofNullable(latest)
        .filter(last -> last.at().plus(age).isAfter(SteadyClock.now()));
  }

  private <T> Fetch<T> read(Function<Cluster, T> question) {
    try {
      return new Fetch<>(completedFuture(question.apply(cluster())));
    } catch (UnreadableLogException | KafkaException | BadInputException e) {
      return new Fetch<>(
          failedFuture(
              ServiceException.noAnswer(ServiceException.KAFKA, String.valueOf(e.getMessage()))));
    }
  }

  private synchronized Cluster cluster() {
    if (cluster == null) {
      cluster = new Cluster(settings);
    }
    return cluster;
  }

  @Override
  public synchronized void close() {
    measurer.shutdownNow();
    if (cluster != null) {
      cluster.close();
    }
  }
}
