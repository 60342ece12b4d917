package dev.roundtrip.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.roundtrip.audit.backup.Backup;
import dev.roundtrip.audit.backup.Restore;
import dev.roundtrip.audit.books.Finding;
import dev.roundtrip.audit.log.Cluster;
import dev.roundtrip.audit.log.Position;
import dev.roundtrip.audit.log.ScanProgress;
import dev.roundtrip.audit.topics.DeadLetter;
import dev.roundtrip.audit.topics.DeadLetters;
import dev.roundtrip.audit.topics.Lag;
import dev.roundtrip.audit.topics.Message;
import dev.roundtrip.audit.topics.MessageFilter;
import dev.roundtrip.audit.topics.Tail;
import dev.roundtrip.audit.topics.TopicSummary;
import dev.roundtrip.avro.StepDone;
import dev.roundtrip.base.Json;
import dev.roundtrip.base.Period;
import dev.roundtrip.base.Settings;
import dev.roundtrip.broker.EmbeddedBroker;
import dev.roundtrip.schemas.Details;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Standing;
import dev.roundtrip.schemas.Topic;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.topics.Kafka;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each test has topics of its own, with three partitions each, on one real broker. */
class OnKafkaTest {
  private static final AtomicInteger SHOPS = new AtomicInteger();
  private static EmbeddedBroker broker;

  private final TestLog log = new TestLog();
  private Settings settings;
  private Cluster cluster;
  private Kafka kafka;

  @BeforeAll
  static void startBroker(@TempDir Path data) throws IOException {
    broker = EmbeddedBroker.start(data, 0);
  }

  @AfterAll
  static void stopBroker() {
    broker.close();
  }

  @BeforeEach
  void makeTopics() {
    settings =
        Settings.of(
            Map.of(
                "kafka.bootstrap.servers",
                broker.address(),
                "topics.prefix",
                "shop" + SHOPS.incrementAndGet() + ".",
                "topics.partitions",
                "3"));
    cluster = new Cluster(settings);
    kafka = cluster.kafka();
    kafka.prepareTopics();
  }

  @AfterEach
  void disconnect() {
    cluster.close();
  }

  private void publish() {
    try (var writer = kafka.writer()) {
      send(writer, System::currentTimeMillis);
    }
  }

  private void publishAt(Instant time) {
    try (var writer = kafka.writer()) {
      send(writer, time::toEpochMilli);
    }
  }

  private void send(KafkaProducer<String, byte[]> writer, LongSupplier clock) {
    log.records.stream()
        .map(
            record ->
                writer.send(
                    new ProducerRecord<>(
                        kafka.named(record.topic().substring(TestLog.PREFIX.length())),
                        null,
                        clock.getAsLong(),
                        record.key(),
                        record.value())))
        .toList()
        .forEach(cluster::await);
    log.records.clear();
  }

  private Summary audit() {
    try (Audit audit = Audit.run(settings, Scope.of(Period.ALWAYS))) {
      return audit.summary();
    }
  }

  private List<Message> tail(MessageFilter filter) {
    List<Message> messages = new ArrayList<>();
    try (Tail tail = new Tail(cluster, filter)) {
      tail.fromStart(messages::add);
    }
    return messages;
  }

  @Test
  void aDisregardedRecordStaysSoAfterARestoreOntoOtherPartitions(@TempDir Path folder) {
    log.place("A").succeed();
    log.place("B").succeed();
    log.writeBytes(Topics.ORDERS, "B", new byte[] {7});
    publish();
    Position junk = summaryOf(settings).findings().get(0).position();
    Disregards disregards = new Disregards(cluster);
    Position event = new Position(junk.topic(), junk.partition(), 0);

    assertThatThrownBy(() -> disregards.add(event.toString(), "night"))
        .hasMessageContaining("can be read");
    disregards.add(junk.toString(), "night");
    assertThat(disregards.add(junk.toString(), "day").by()).isEqualTo("night");

    Backup.into(folder, cluster, ScanProgress.NONE);
    Settings restored = settings.with("topics.prefix", "restored.").with("topics.partitions", "1");
    Restore.from(folder, null, ScanProgress.NONE).into(restored, copy -> {});
    Summary summary = summaryOf(restored);
    assertThat(summary.verdict()).isEqualTo(Summary.Verdict.BALANCED);
    assertThat(summary.disregarded())
        .singleElement()
        .satisfies(
            record -> {
              assertThat(record.by()).isEqualTo("night");
              assertThat(List.of(record.partition(), record.offset()))
                  .isNotEqualTo(List.of(junk.partition(), junk.offset()));
            });

    log.writeBytes(Topics.ORDERS, "B", new byte[] {8});
    publish();
    assertThat(summaryOf(settings).findings())
        .extracting(Finding::kind)
        .containsExactly(Finding.Kind.UNREADABLE_RECORD);
  }

  private static Summary summaryOf(Settings shop) {
    try (Audit audit = Audit.run(shop, Scope.of(Period.ALWAYS))) {
      return audit.summary();
    }
  }

  @Test
  void onlyCommittedEventsCountAndATrimmedTopicIsIncomplete() {
    IntStream.range(0, 10).forEach(i -> log.place("ORD-" + i).succeed());
    publish();
    log.place("aborted").charge();
    try (var writer = new Kafka(settings.with("kafka.transactional.id", "test")).writer()) {
      writer.initTransactions();
      writer.beginTransaction();
      send(writer, System::currentTimeMillis);
      writer.abortTransaction();
    }
    assertThat(audit())
        .extracting(Summary::verdict, Summary::orders)
        .containsExactly(Summary.Verdict.BALANCED, 10L);

    cluster.await(
        cluster
            .admin()
            .deleteRecords(
                Map.of(
                    new TopicPartition(kafka.named(Topics.PAYMENTS), 1),
                    RecordsToDelete.beforeOffset(1)))
            .all());

    assertThat(audit().findingCounts())
        .containsOnlyKeys(Finding.Kind.HISTORY_TRIMMED, Finding.Kind.MISSING_EVENT);
    assertThat(TopicSummary.list(cluster))
        .filteredOn(TopicSummary::trimmed)
        .extracting(TopicSummary::topic, TopicSummary::keeps)
        .containsExactly(tuple(kafka.named(Topics.PAYMENTS), "for ever"));
  }

  @Test
  void tailMergesTopicsWithCausesFirstAndJoinsNoGroup() {
    log.place("A", new Route(List.of("inventory", "fraud", "payment", "shipping")))
        .reserve()
        .say("fraud", Signal.DONE, Standing.DONE, new StepDone())
        .charge();
    // Each topic is written before the one that holds its causes.
    log.records.sort(
        Comparator.comparing(
            record ->
                List.of("payments", "steps", "inventory", "orders")
                    .indexOf(record.topic().substring(TestLog.PREFIX.length()))));
    publish();
    log.setMugs(200, 300, 298);
    log.at("2026-11-16T12:00:00Z");
    IntStream.range(0, 60).forEach(i -> log.place("ORD-" + i).succeed());
    publish();

    assertThat(tail(MessageFilter.order("A")))
        .extracting(Message::step, Message::type)
        .containsExactly(
            tuple("order", "OrderPlaced"),
            tuple("inventory", "Reserved"),
            tuple("fraud", "StepDone"),
            tuple("payment", "ChargeStarted"),
            tuple("payment", "Charged"));
    Set<String> seen = new HashSet<>();
    assertThat(tail(MessageFilter.EVERY_EVENT))
        .hasSize(485)
        .allMatch(
            message ->
                seen.add(message.id())
                    && (message.causeId() == null || seen.contains(message.causeId())));
    assertThat(
            tail(
                new MessageFilter(
                    List.of("payments"),
                    null,
                    List.of("charged"),
                    Period.parse("2026-11-15", "2026-11-15", null))))
        .extracting(Message::orderId)
        .containsExactly("A");
    try (Tail one = new Tail(cluster, MessageFilter.order("A"));
        Tail rare =
            new Tail(
                cluster,
                new MessageFilter(
                    List.of(),
                    null,
                    List.of("StepDone", "Reserved"),
                    Period.parse(null, "2026-11-15", null)))) {
      assertThat(one.partitions())
          .extracting(TopicPartition::partition)
          .containsOnly(Kafka.partitionOf("A", 3));
      assertThat(rare.latest(2)).extracting(Message::type).containsExactly("Reserved", "StepDone");
    }
    assertThat(Lag.list(cluster)).isEmpty();
  }

  @Test
  void anOrdersEventsAreFoundByTheirTimesWithoutReadingWhatLiesBetween() {
    Instant placed = Instant.now().minus(Duration.ofDays(2));
    Instant reserved = placed.plus(Duration.ofDays(1));
    TestLog.Saga order = log.place("A");
    publishAt(placed);
    log.writeBytes(Topics.ORDERS, "A", new byte[] {1});
    publishAt(placed.plus(Duration.ofHours(1)));
    order.reserve();
    publishAt(reserved);

    // The second is an event that was written some time after it happened.
    for (Instant known : List.of(reserved, reserved.minusSeconds(30))) {
      try (Tail tail = new Tail(cluster, MessageFilter.order("A"))) {
        assertThat(tail.around(Map.of("A/order/1", placed, "A/inventory/1", known)))
            .extracting(Message::type)
            .containsExactly("OrderPlaced", "Reserved");
      }
    }
    assertThat(tail(MessageFilter.order("A"))).hasSize(3);
  }

  @Test
  void tailReadsNothingOnceItsReaderHasGone() {
    log.place("A").succeed();
    publish();
    List<Message> seen = new ArrayList<>();

    try (Tail tail = new Tail(cluster, MessageFilter.EVERY_EVENT)) {
      tail.fromStart(seen::add, () -> false);
    }

    assertThat(seen).isEmpty();
  }

  @Test
  void followingShowsWhatIsWrittenLaterWithPersonalDataMasked() {
    List<Message> seen = new ArrayList<>();
    try (Tail tail =
        new Tail(
            cluster, new MessageFilter(List.of("order-details"), null, List.of(), Period.ALWAYS))) {
      log.write(
          Topics.ORDER_DETAILS,
          "A",
          Details.asPlaced(
                  new Order(
                      "A",
                      List.of(Line.of("MUG", 2)),
                      5000,
                      "JPY",
                      "main",
                      "pm_secret",
                      "cus_secret",
                      new Order.Address(
                          "secret", "secret", "secret", "secret", "secret", "secret", "JP",
                          "secret"),
                      null))
              .withText(4, "note/4", "secret"));
      publish();
      Instant giveUp = Instant.now().plusSeconds(60);
      tail.follow(seen::add, () -> seen.isEmpty() && Instant.now().isBefore(giveUp));
    }

    assertThat(new String(Json.bytes(seen), UTF_8))
        .contains("\"sku\":\"MUG\"", "\"name\":\"***\"", "\"country\":\"JP\"")
        .doesNotContain("secret");
  }

  @Test
  void lagCountsWhatAStoppedServiceHasNotRead() {
    log.place("A").succeed();
    publish();
    int partition = Kafka.partitionOf("A", 3);
    cluster.await(
        cluster
            .admin()
            .alterConsumerGroupOffsets(
                kafka.named("shipping"),
                Map.of(
                    new TopicPartition(kafka.named(Topics.PAYMENTS), partition),
                    new OffsetAndMetadata(1),
                    new TopicPartition(kafka.named(Topics.ORDERS), partition),
                    new OffsetAndMetadata(2)))
            .all());

    assertThat(Lag.list(cluster))
        .extracting(Lag::topic, Lag::members, Lag::lag, lag -> lag.since() != null)
        .containsExactly(
            tuple(kafka.named(Topics.ORDERS), 0, 0L, false),
            tuple(kafka.named(Topics.PAYMENTS), 0, 1L, true));
  }

  @Test
  void aDeadLetterIsListedOnceAndResentOnceIfItHasBecomeReadable() {
    log.place("A");
    byte[] readable = log.records.get(1).value();
    report("payment", Topics.ORDERS, 7, readable);
    report("inventory", Topics.ORDERS, 7, readable);
    report("payment", Topics.ORDERS, 8, "junk".getBytes(UTF_8));
    report("payment", Topics.ORDER_DETAILS, 9, new byte[0]);
    DeadLetters letters = new DeadLetters(cluster);

    Position copy = letters.resend(0);

    assertThat(tail(MessageFilter.EVERY_EVENT))
        .extracting(Message::type, Message::position)
        .containsExactly(tuple("OrderPlaced", copy));
    assertThat(letters.list())
        .extracting(DeadLetter::number, DeadLetter::readers, DeadLetter::resent)
        .containsExactly(
            tuple(0L, List.of("inventory", "payment"), copy.toString()),
            tuple(2L, List.of("payment"), null),
            tuple(3L, List.of("payment"), null));
    assertThatThrownBy(() -> letters.resend(0)).hasMessageContaining("already sent");
    assertThatThrownBy(() -> letters.resend(2)).hasMessageContaining("would only come back");
    assertThatThrownBy(() -> letters.resend(3)).hasMessageContaining("personal data");
  }

  private void report(String reader, Topic<?> topic, long offset, byte[] value) {
    var letter = new ProducerRecord<>(kafka.named(Topics.DEAD_LETTERS), "A", value);
    Map.of(
            "reader",
            reader,
            "topic",
            kafka.named(topic),
            "partition",
            0,
            "offset",
            offset,
            "error",
            "corrupt")
        .forEach((name, text) -> letter.headers().add(name, text.toString().getBytes(UTF_8)));
    try (var writer = kafka.writer()) {
      cluster.await(writer.send(letter));
    }
  }
}
