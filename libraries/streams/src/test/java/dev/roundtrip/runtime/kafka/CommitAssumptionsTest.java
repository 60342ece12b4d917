package dev.roundtrip.runtime.kafka;

import static dev.roundtrip.runtime.kafka.CounterApp.PATIENCE;
import static dev.roundtrip.runtime.kafka.CounterApp.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundtrip.base.Settings;
import dev.roundtrip.topics.Kafka;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@link LoopClients}, {@link CommitLoop} and {@link BeforeCommit} assume of Kafka. */
// A thread for each test, because a thread keeps its commit loop and would hand it to other tests.
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CommitAssumptionsTest extends OnOneBroker {
  private static final String NEVER_MS = "600000";

  @Test
  void aCommitThatIsAskedForTakesTheTablesAlongAndIsReportedOnTheStreamThread() {
    try (CounterApp app = start("a", withoutTimedCommits()).ready()) {
      CompletableFuture<Thread> committedOn = new CompletableFuture<>();

      Thread worker =
          app.ask(
              0,
              counter -> {
                counter.add("n");
                app.stage
                    .live
                    .values()
                    .forEach(
                        live ->
                            live.partition()
                                .afterCommit(() -> committedOn.complete(Thread.currentThread())));
                return Thread.currentThread();
              });

      assertThat(committedOn).isCompletedWithValue(worker);
      try (var reader = new Kafka(settings()).reader()) {
        reader.assign(List.of(new TopicPartition(changelog, 0)));
        assertThat(reader.poll(PATIENCE)).anyMatch(record -> record.key().equals("counts/n"));
      }
    }
  }

  @Test
  void aWakeUpCutsAPollShort() throws Exception {
    admin.createTopics(List.of(new NewTopic(name, 1, (short) 1))).all().get();
    CompletableFuture<CommitLoop> loop = new CompletableFuture<>();
    CompletableFuture<Void> polled =
        CompletableFuture.runAsync(
            () -> {
              try (Consumer<byte[], byte[]> consumer = member()) {
                loop.complete(CommitLoop.ofThisThread());
                assertThat(consumer.poll(Duration.ofDays(1))).isEmpty();
              }
            },
            task -> new Thread(task).start());

    eventually()
        .until(
            () -> {
              loop.join().wake();
              return polled.isDone();
            });

    assertThat(polled).isCompleted();
  }

  @Test
  void aThreadThatDiesIsReplacedAndWhatItHadNotCommittedIsGone() {
    try (CounterApp app = start("a", withShortSessions())) {
      app.add("n");

      CompletableFuture<Long> fatal =
          app.stage.ask(
              0,
              counter -> {
                counter.add("n");
                // A scan hands the change to the store, inside the open transaction.
                throw new IllegalStateException("a bug at " + counter.counts().scan("", null, 1));
              });

      assertThat(fatal).failsWithin(PATIENCE);
      eventually().until(app::notReady, why -> why.contains("thread died"));
      assertThat(app.add("n")).isEqualTo(2);
    }
  }

  @Test
  void aWriteThatIsFencedDuringACleanStopIsGone() {
    try (CounterApp app = start("a", withoutTimedCommits())) {
      app.add("n");
      app.addUnanswered(0, "n");
      fenceBeforeTheNextCommit();
    }
    assertThat(ClientHooks.BEFORE_COMMIT).doesNotContainKey(changelog);

    try (CounterApp app = start("a")) {
      assertThat(app.count("n")).isEqualTo(1);
    }
  }

  @ParameterizedTest(name = "fenced: {0}")
  @ValueSource(booleans = {false, true})
  void aRevocationWithNoOffsetsKeepsExactlyWhatKafkaCommitted(boolean fenced) {
    Settings two =
        withoutTimedCommits().with("topics.prefix", "two.").with("topics.partitions", "2");
    try (CounterApp first = start("a", two).ready()) {
      first.add("n");
      first.addUnanswered(0, "n");
      if (fenced) {
        ClientHooks.BEFORE_COMMIT.put(
            "two." + name + "-counter-changelog", CommitAssumptionsTest::fence);
      }

      try (CounterApp second = start("b", two)) {
        eventually().until(() -> !second.stage.live.isEmpty());
      }

      assertThat(first.count("n")).isEqualTo(fenced ? 1 : 2);
    }
  }

  @Test
  void anInstanceThatHasLostItsPartitionsCannotCommitEvenWithNoOffsets() throws Exception {
    admin.createTopics(List.of(new NewTopic(name, 1, (short) 1))).all().get();
    try (Consumer<byte[], byte[]> consumer = member();
        Producer<byte[], byte[]> producer = producer(PATIENCE)) {
      eventually()
          .pollInSameThread()
          .until(
              () ->
                  consumer.poll(Duration.ofMillis(10)).isEmpty()
                      && !consumer.assignment().isEmpty());
      var member = consumer.groupMetadata();
      producer.beginTransaction();
      producer.sendOffsetsToTransaction(Map.of(), member);
      producer.commitTransaction();

      admin
          .removeMembersFromConsumerGroup(name, new RemoveMembersFromConsumerGroupOptions())
          .all()
          .get();
      producer.beginTransaction();

      assertThatThrownBy(() -> producer.sendOffsetsToTransaction(Map.of(), member))
          .isInstanceOf(CommitFailedException.class);
    }
  }

  @Test
  void aCommitThatTimesOutIsAFailureThatStreamsDoesNotRetry() throws Exception {
    admin.createTopics(List.of(new NewTopic(name, 1, (short) 1))).all().get();
    CompletableFuture<Void> network = new CompletableFuture<>();
    try (Producer<byte[], byte[]> producer = producer(Duration.ofSeconds(1))) {
      eventually().ignoreExceptions().until(() -> !producer.partitionsFor(name).isEmpty());
      producer.beginTransaction();
      // A callback runs on the producer's one network thread.
      var unused =
          producer.send(new ProducerRecord<>(name, new byte[1]), (at, e) -> network.join());

      try {
        assertThatThrownBy(producer::commitTransaction)
            .isExactlyInstanceOf(KafkaException.class)
            .hasCauseInstanceOf(TimeoutException.class);
      } finally {
        network.complete(null);
      }
    }
  }

  private Consumer<byte[], byte[]> member() {
    Map<String, Object> config = new Kafka(CounterApp.on(broker.address())).clientConfig();
    config.put("group.id", name);
    Consumer<byte[], byte[]> consumer = new LoopClients().getConsumer(config);
    consumer.subscribe(List.of(name));
    return consumer;
  }

  private Producer<byte[], byte[]> producer(Duration patience) {
    Map<String, Object> config = new Kafka(CounterApp.on(broker.address())).clientConfig();
    config.put("transactional.id", name);
    config.put("max.block.ms", patience.toMillis());
    Producer<byte[], byte[]> producer = new LoopClients().getProducer(config);
    eventually().ignoreException(TimeoutException.class).untilAsserted(producer::initTransactions);
    return producer;
  }

  private static Settings withoutTimedCommits() {
    return settings()
        .with("kafka.commit.interval.ms", NEVER_MS)
        .with("kafka.producer.transaction.timeout.ms", NEVER_MS);
  }

  private void fenceBeforeTheNextCommit() {
    ClientHooks.BEFORE_COMMIT.put(changelog, CommitAssumptionsTest::fence);
  }

  private static void fence(String transactionalId) {
    admin
        .fenceProducers(List.of(transactionalId))
        .all()
        .toCompletionStage()
        .toCompletableFuture()
        .join();
  }
}
