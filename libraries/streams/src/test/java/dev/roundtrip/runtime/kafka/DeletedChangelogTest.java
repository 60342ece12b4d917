package dev.roundtrip.runtime.kafka;

import static dev.roundtrip.runtime.kafka.CounterApp.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundtrip.base.BadInputException;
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
  @Test
  void aServiceRefusesToStartHoweverTheTopicHasComeBackUntilItsRemedyIsRun() throws Exception {
    try (CounterApp app = start("a")) {
      app.add("n");
    }

    delete();
    assertRefused();
    assertThat(admin.listTopics().names().get()).doesNotContain(changelog);

    makeAgain();
    try (var writer = new Kafka(settings()).writer()) {
      writer.send(new ProducerRecord<>(changelog, "counts/other", "1".getBytes(UTF_8))).get();
    }
    assertRefused();

    delete();
    eventually()
        .ignoreExceptions()
        .untilAsserted(
            () -> admin.deleteConsumerGroups(List.of(CounterApp.groupOf(name))).all().get());
    admin.deleteConsumerGroups(List.of(changelog)).all().get();
    try (CounterApp app = start("a")) {
      assertThat(app.count("n")).isZero();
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
        .hasMessageContainingAll(
            changelog + " was deleted",
            "snapshot",
            "--delete --group " + CounterApp.groupOf(name) + " --group " + changelog);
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
