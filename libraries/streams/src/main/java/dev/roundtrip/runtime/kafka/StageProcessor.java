package dev.roundtrip.runtime.kafka;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.schemas.Retention;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.topics.FoundRecord;
import dev.roundtrip.topics.RecordReader;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Feeds one partition's worker its records, its mail and the time. */
@SuppressWarnings("NullAway.Init") // Streams calls init first.
final class StageProcessor<W extends Worker> implements Processor<String, byte[], String, byte[]> {
  private static final Logger LOG = LoggerFactory.getLogger(StageProcessor.class);
  private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(1);
  private static final Duration GAP = Duration.ofSeconds(2);

  private final Stage<W> stage;
  private ProcessorContext<String, byte[]> context;
  private PartitionContext partition;
  private RecordReader records;
  private W worker;
  private long lastTick;

  StageProcessor(Stage<W> stage) {
    this.stage = stage;
  }

  @Override
  public void init(ProcessorContext<String, byte[]> context) {
    this.context = context;
    partition = new PartitionContext(stage.kafka, stage.name, context, this::stallUntilStopped);
    records =
        new RecordReader(
            stage.kafka,
            context.applicationId(),
            this::send,
            why -> stage.stalledBy = why,
            () -> stage.stopping);
    worker = stage.newWorker.apply(partition);
    lastTick = 0;
    context.schedule(Duration.ofMillis(1), PunctuationType.WALL_CLOCK_TIME, this::tick);
    stage.live.put(partition.number(), new Stage.Live<>(partition, worker));
  }

  private void tick(long millis) {
    Instant now = Instant.ofEpochMilli(millis);
    if (millis - lastTick > GAP.toMillis()) {
      worker.resume(now);
    }
    lastTick = millis;
    // Answers first: one that came in time must not lose to its deadline.
    partition.readMail(millis);
    worker.tick(now);
    partition.finishStep();
  }

  @Override
  public void process(Record<String, byte[]> record) {
    RecordMetadata source = context.recordMetadata().orElseThrow();
    partition.handling(record.timestamp());
    handle(requireNonNull(stage.inputs.get(source.topic())), record, source);
    partition.finishStep();
  }

  private <V> void handle(
      Stage.Input<W, V> input, Record<String, byte[]> record, RecordMetadata source) {
    Retention retention = input.topic().retention();
    if (record.value() == null && retention == Retention.ERASABLE) {
      return;
    }
    FoundRecord found =
        new FoundRecord(
            source.topic(),
            retention,
            source.partition(),
            source.offset(),
            record.key(),
            record.value());
    records.read(input.format(), found).ifPresent(value -> input.handler().accept(worker, value));
  }

  /** Only a newer release may go on from a value that such a release has stored. */
  private void stallUntilStopped(NewerFormatException why) {
    LOG.warn("{} is waiting: {}", context.applicationId(), why.getMessage());
    stage.stalledBy = why.getMessage();
    while (!stage.stopping) {
      LockSupport.parkNanos(BETWEEN_LOOKS.toNanos());
    }
  }

  private void send(ProducerRecord<String, byte[]> deadLetter) {
    stage.deadLetters.increment();
    partition.send(Topics.DEAD_LETTERS, deadLetter.key(), deadLetter.value(), deadLetter.headers());
  }

  @Override
  public void close() {
    if (partition != null) {
      stage.live.remove(partition.number(), new Stage.Live<>(partition, worker));
      partition.close();
    }
    if (worker != null) {
      worker.close();
    }
  }
}
