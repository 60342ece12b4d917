package dev.roundtrip.runtime.kafka;

import static dev.roundtrip.topics.AdminCalls.join;
import static org.apache.kafka.common.IsolationLevel.READ_UNCOMMITTED;

import dev.roundtrip.schemas.CorruptRecordException;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Topic;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.schemas.WireFormat;
import dev.roundtrip.topics.AdminCalls;
import dev.roundtrip.topics.Kafka;
import dev.roundtrip.topics.TopicSetup;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Finds out from the record which applications an installation has. It waits for Kafka. */
public final class RecordSurvey {
  private final Kafka kafka;

  public RecordSurvey(Kafka kafka) {
    this.kafka = kafka;
  }

  public boolean exists(Topic<?> topic) {
    return new TopicSetup(kafka)
        .onceKafkaIsUp(admin -> join(admin.listTopics().names()).contains(kafka.named(topic)));
  }

  public boolean wasWritten(Topic<?> topic) {
    return endsOf(topic).values().stream().anyMatch(end -> end > 0);
  }

  /** Those that have published an event. This reads their whole topic. */
  public Set<String> addedSteps() {
    Set<String> names = new TreeSet<>();
    WireFormat<Event> format = kafka.format(Topics.envelopesOf(Topics.STEPS));
    Map<TopicPartition, Long> ends = endsOf(Topics.STEPS);
    MergedTopics.read(
        kafka,
        List.copyOf(ends.keySet()),
        ends,
        record -> stepIn(format, record.value()).ifPresent(names::add));
    return names;
  }

  private static Optional<String> stepIn(WireFormat<Event> format, byte @Nullable [] value) {
    try {
      return Optional.ofNullable(value).map(format::decode).map(Event::step);
    } catch (CorruptRecordException passedOverByEveryService) {
      return Optional.empty();
    }
  }

  private Map<TopicPartition, Long> endsOf(Topic<?> topic) {
    List<TopicPartition> partitions =
        IntStream.range(0, kafka.prepareTopics())
            .mapToObj(each -> new TopicPartition(kafka.named(topic), each))
            .toList();
    return new TopicSetup(kafka)
        .onceKafkaIsUp(admin -> AdminCalls.ends(admin, partitions, READ_UNCOMMITTED));
  }
}
