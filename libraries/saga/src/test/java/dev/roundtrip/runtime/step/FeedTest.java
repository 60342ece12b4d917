package dev.roundtrip.runtime.step;

import static dev.roundtrip.runtime.step.StepTopologyTest.onRoute;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roundtrip.avro.Charged;
import dev.roundtrip.avro.ShippingFailed;
import dev.roundtrip.base.Settings;
import dev.roundtrip.broker.EmbeddedBroker;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.kafka.PartitionContext;
import dev.roundtrip.runtime.kafka.Stage;
import dev.roundtrip.runtime.kafka.StoredType;
import dev.roundtrip.runtime.kafka.TestTopology;
import dev.roundtrip.runtime.kafka.Worker;
import dev.roundtrip.runtime.step.rules.Phase;
import dev.roundtrip.schemas.Details;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Topic;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.topics.Kafka;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FeedTest {
  private static final StoredType<String> CURSOR_TABLE = StoredType.of("cursor", String.class);
  private static final int PARTITIONS = 3;
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final List<String> cursorsRead = new CopyOnWriteArrayList<>();
  private final CompletableFuture<Feed.Page> firstPage = new CompletableFuture<>();
  private final Set<String> done = ConcurrentHashMap.newKeySet();
  private final Set<String> undone = ConcurrentHashMap.newKeySet();
  private final Set<String> lookedAt = ConcurrentHashMap.newKeySet();

  private final EarnedReads earned = new EarnedReads(2);

  @TempDir Path data;

  @Test
  void oneReadPromptsEveryPartitionAndARestartAddsNone() throws IOException {
    try (EmbeddedBroker broker = EmbeddedBroker.start(data.resolve("kafka"), 0)) {
      try (Host host = start(broker)) {
        List<String> orders = undoOneOnEachPartition(host.kafka(), "before");
        firstPage.complete(new Feed.Page(orders, "read"));

        await().atMost(PATIENCE).until(() -> lookedAt.containsAll(orders));
      }
      try (Host host = start(broker)) {
        undoOneOnEachPartition(host.kafka(), "after");
      }
    }

    assertThat(cursorsRead).containsExactly("");
  }

  @Test
  void theFeedIsReadEveryFiveMinutesAndMoreOftenOnlyAsFarAsEffectsHaveEarned() {
    Stage<Reading> stage =
        new Stage<>(TestTopology.KAFKA, "feed", Reading::new)
            .keepsState()
            .reads(
                Topics.PAYMENTS,
                (worker, charged) -> earned.moved(Phase.STARTED, Phase.DONE, Instant.EPOCH))
            .writes(Topics.PROMPTS);
    try (TestTopology service = new TestTopology(data, List.of(stage))) {
      assertThat(secondsOfReads(service, 11 * 60)).containsExactly(0, 300, 600);

      service.send(charged("A"));

      assertThat(secondsOfReads(service, 5 * 60)).containsExactly(0, 15, 240);
      assertThat(cursorsRead).containsExactly("", "1", "2", "3", "4", "5");
      assertThat(service.published(Topics.PROMPTS)).hasSize(6);
    }
  }

  @Test
  void aStepThatWaitsForPeopleSavesItsReadsUntilSomebodyIsAboutToPay() {
    EarnedReads reads = new EarnedReads(40);
    Instant morning = Instant.EPOCH.plusSeconds(3600);
    reads.moved(Phase.PREPARING, Phase.AWAITING, Instant.EPOCH);
    assertThat(secondsOfSpending(reads, Instant.EPOCH)).isEmpty();

    IntStream.range(0, 9).forEach(i -> reads.moved(Phase.CHECKING, Phase.DONE, morning));
    reads.moved(Phase.CHECKING, Phase.AWAITING, morning);
    assertThat(secondsOfSpending(reads, morning)).isEmpty();

    reads.moved(Phase.PREPARING, Phase.AWAITING, morning);
    List<Integer> spent = secondsOfSpending(reads, morning);
    assertThat(spent).startsWith(3).hasSizeBetween(100, 200).allMatch(second -> second < 600);
    assertThat(spent.get(spent.size() - 1)).isGreaterThan(580);
  }

  private static List<Integer> secondsOfSpending(EarnedReads reads, Instant start) {
    List<Integer> spent = new ArrayList<>();
    Instant last = start;
    for (int second = 0; second < 3600; second++) {
      if (reads.spend(last, start.plusSeconds(second))) {
        last = start.plusSeconds(second);
        spent.add(second);
      }
    }
    return spent;
  }

  private List<Integer> secondsOfReads(TestTopology service, int seconds) {
    List<Integer> read = new ArrayList<>();
    for (int second = 0; second < seconds; second++) {
      int before = cursorsRead.size();
      service.pass(Duration.ofSeconds(1));
      if (cursorsRead.size() > before) {
        read.add(second);
      }
    }
    return read;
  }

  private Host start(EmbeddedBroker broker) {
    Host host =
        Host.listen(
            Settings.of(
                Map.of(
                    "kafka.bootstrap.servers", broker.address(),
                    "topics.partitions", Integer.toString(PARTITIONS),
                    "state.dir", data.resolve("state").toString())),
            0);
    host.run(List.of(StepService.added(host, "wrap", new Watched())));
    return host;
  }

  private List<String> undoOneOnEachPartition(Kafka kafka, String prefix) {
    List<String> orders =
        IntStream.range(0, PARTITIONS).mapToObj(partition -> idOn(partition, prefix)).toList();
    for (String id : orders) {
      Order order =
          new Order(id, List.of(Line.of("MUG", 1)), 5000, "JPY", "main", "pm_1", null, null, null);
      send(kafka, Topics.ORDER_DETAILS, id, Details.asPlaced(order));
      send(kafka, Topics.PAYMENTS, id, charged(id));
    }
    await().atMost(PATIENCE).until(() -> done.containsAll(orders));
    for (String id : orders) {
      Event failed =
          TestTopology.event(id, Route.SHIPPING, 1, Signal.GAVE_UP, new ShippingFailed());
      send(kafka, Topics.SHIPMENTS, id, onRoute(failed));
    }
    await().atMost(PATIENCE).until(() -> undone.containsAll(orders));
    return orders;
  }

  private static String idOn(int partition, String prefix) {
    return IntStream.iterate(0, number -> number + 1)
        .mapToObj(number -> prefix + number)
        .filter(id -> Kafka.partitionOf(id, PARTITIONS) == partition)
        .findFirst()
        .orElseThrow();
  }

  private static Event charged(String id) {
    return onRoute(TestTopology.event(id, Route.PAYMENT, 2, Signal.DONE, new Charged("pi", 5000L)));
  }

  private static <V> void send(Kafka kafka, Topic<V> topic, String key, V value) {
    try (var writer = kafka.writer()) {
      var unused =
          writer.send(
              new ProducerRecord<>(kafka.named(topic), key, kafka.format(topic).encode(value)));
    }
  }

  /** A worker that only reads a feed, which names one order on each page. */
  private final class Reading implements Worker, Feed {
    final FeedReader reader;

    Reading(PartitionContext partition) {
      reader =
          new FeedReader(
              "wrap",
              this,
              earned,
              () -> false,
              Runnable::run,
              partition,
              partition.table(CURSOR_TABLE));
    }

    @Override
    public void tick(Instant now) {
      reader.tick(now);
    }

    @Override
    public CompletionStage<Page> since(String cursor) {
      cursorsRead.add(cursor);
      return completedFuture(new Page(List.of("A"), Integer.toString(cursorsRead.size())));
    }
  }

  private final class Watched implements Step {
    @Override
    public CompletionStage<Outcome> prepare(Work work, Order order) {
      return new Outcome.Open(Map.of()).now();
    }

    @Override
    public CompletionStage<Outcome> execute(Work work, Order order) {
      done.add(work.orderId());
      return new Outcome.Done(Map.of()).now();
    }

    @Override
    public CompletionStage<Outcome> lookUp(Work work) {
      if (!undone.contains(work.orderId())) {
        return new Outcome.Done(Map.of()).now();
      }
      lookedAt.add(work.orderId());
      return new Outcome.Undone(Map.of()).now();
    }

    @Override
    public CompletionStage<Outcome> compensate(Work work) {
      undone.add(work.orderId());
      return new Outcome.Undone(Map.of()).now();
    }

    @Override
    public Optional<Feed> feed() {
      return Optional.of(
          cursor -> {
            cursorsRead.add(cursor);
            return firstPage;
          });
    }
  }
}
