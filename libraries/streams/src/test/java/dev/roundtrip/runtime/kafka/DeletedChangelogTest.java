package dev.roundtrip.runtime.kafka;

import static dev.roundtrip.runtime.kafka.CounterApp.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundtrip.avro.StepDone;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.topics.Kafka;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class DeletedChangelogTest extends OnOneBroker {
  private static final Rebuild.Progress UNSEEN = (stage, done, total) -> {};

  @Test
  void aServiceRefusesToStartHoweverTheTopicHasComeBackUntilItIsRebuilt() throws Exception {
    Kafka kafka = new Kafka(settings());
    List<Application> counter = List.of(new Application(name, List.of(CounterApp.stage(kafka))));
    try (CounterApp app = start("a")) {
      app.add("n");
      try (var writer = kafka.writer()) {
        Event done = TestTopology.event("A", "fraud", 1, Signal.DONE, new StepDone());
        byte[] value = kafka.format(Topics.STEPS).encode(done);
        writer.send(new ProducerRecord<>(kafka.named(Topics.STEPS), "A", value)).get();
      }
      eventually().until(() -> app.count("events") == 1);

      assertThat(Rebuild.compare(kafka, counter, disks, UNSEEN))
          .containsExactly(new Rebuild.Difference(name, "counts", 1, "n"));
      assertThat(Rebuild.needed(kafka, counter)).isEmpty();
      assertThatThrownBy(() -> Rebuild.run(kafka, counter, disks, UNSEEN))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining(CounterApp.groupOf(name) + " is running");
    }

    delete();
    assertRefused();
    assertThat(admin.listTopics().names().get()).doesNotContain(changelog);

    makeAgain();
    try (var writer = new Kafka(settings()).writer()) {
      writer.send(new ProducerRecord<>(changelog, "counts/other", "1".getBytes(UTF_8))).get();
    }
    assertRefused();

    // As a rebuild that was cut short leaves it.
    Stage<?> stage = counter.get(0).stages().get(0);
    String group = CounterApp.groupOf(name);
    Changelog.replace(group, stage, stage.changelog(group, 1).orElseThrow());
    assertRefused();

    assertThat(Rebuild.needed(kafka, counter)).isEqualTo(counter);
    eventually()
        .ignoreExceptionsMatching(lingering -> lingering.getMessage().contains("is running"))
        .until(() -> Rebuild.run(kafka, counter, disks, UNSEEN), done -> done.size() == 1);
    try (CounterApp app = start("a")) {
      assertThat(List.of(app.count("events"), app.count("n"), app.count("other")))
          .containsExactly(1L, 0L, 0L);
    }
  }

  @Test
  void aChangelogThatWasLostBeforeItsIdWasRecordedIsRefusedToo() throws Exception {
    try (CounterApp app = start("a")) {
      app.add("n");
    }
    admin.deleteConsumerGroups(List.of(changelog)).all().get();

    delete();
    assertRefused();

    makeAgain();
    assertRefused();
  }

  @Test
  void aServiceThatHasLostItsGroupsTooIsKnownByItsOwnEvents() throws Exception {
    Kafka kafka = new Kafka(settings());
    kafka.prepareTopics();
    Stage<?> stage = CounterApp.stage(kafka).writes(Topics.PAYMENTS);
    String group = CounterApp.groupOf(name);
    assertThat(Changelog.wasDeleted(admin, group, stage, changelog)).isFalse();
    try (var writer = kafka.writer()) {
      writer.send(new ProducerRecord<>(kafka.named(Topics.PAYMENTS), "A", new byte[1])).get();
    }

    assertThatThrownBy(
            () -> Changelog.prepare(group, stage, stage.changelog(group, 1).orElseThrow()))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("roundtrip rebuild");
    makeAgain();
    assertThat(Changelog.wasDeleted(admin, group, stage, changelog)).isTrue();
  }

  @Test
  void anIdleStepIsNotRefusedForWhatOtherStepsHaveWritten() throws Exception {
    Kafka kafka = new Kafka(settings());
    Stage<Worker> idle =
        new Stage<Worker>(kafka, "counter", partition -> new Worker() {})
            .writes(Topics.STEPS)
            .writes(Topics.PROMPTS);
    String prompts = kafka.named(Topics.PROMPTS);
    start("a").close();
    admin.deleteConsumerGroups(List.of(changelog)).all().get();
    try (var writer = kafka.writer()) {
      writer.send(new ProducerRecord<>(prompts, "A", new byte[1])).get();
    }
    admin
        .alterConsumerGroupOffsets(
            "idle", Map.of(new TopicPartition(prompts, 0), new OffsetAndMetadata(0)))
        .all()
        .get();

    assertThat(Changelog.wasDeleted(admin, "idle", idle, changelog)).isFalse();
  }

  @Test
  void aServiceThatIsRunningStopsAndSaysWhy() throws Exception {
    try (CounterApp app = start("a")) {
      app.add("n");

      delete();
      eventually().until(app::notReady, why -> why.contains(changelog + " was deleted"));
      makeAgain();

      eventually().until(app.stage.live::isEmpty);
      assertThat(app.notReady()).contains(changelog + " was deleted");
    }
  }

  private void assertRefused() {
    assertThatThrownBy(() -> start("a").close())
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(changelog + " was deleted", "roundtrip rebuild");
  }

  private void delete() throws Exception {
    admin.deleteTopics(List.of(changelog)).all().get();
    eventually().until(() -> !admin.listTopics().names().get().contains(changelog));
  }

  private void makeAgain() {
    NewTopic topic =
        new NewTopic(changelog, 1, (short) 1)
            .configs(
                Map.of(
                    "cleanup.policy", "compact", "max.message.bytes", "" + Kafka.MAX_RECORD_BYTES));
    // Streams may be first.
    eventually()
        .until(
            () -> {
              admin.createTopics(List.of(topic));
              return admin.listTopics().names().get().contains(changelog);
            });
  }
}
