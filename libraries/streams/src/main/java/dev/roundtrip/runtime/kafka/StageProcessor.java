package dev.roundtrip.runtime.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.schemas.CorruptRecordException;
import dev.roundtrip.schemas.Retention;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.schemas.UnknownSchemaException;
import dev.roundtrip.schemas.WireFormat;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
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
  private static final Duration GAP = Duration.ofSeconds(2);
  private static final Duration SCHEMA_RETRY = Duration.ofSeconds(1);

  private final Stage<W> stage;
  private ProcessorContext<String, byte[]> context;
  private PartitionContext partition;
  private W worker;
  private long lastTick;

  StageProcessor(Stage<W> stage) {
    this.stage = stage;
  }

  @Override
  public void init(ProcessorContext<String, byte[]> context) {
    this.context = context;
    partition = new PartitionContext(stage.kafka, stage.name, context, this::stallUntilStopped);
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
    handle(requireNonNull(stage.inputs.get(source.topic())), record, source);
    partition.finishStep();
  }

  private <V> void handle(
      Stage.Input<W, V> input, Record<String, byte[]> record, RecordMetadata source) {
    boolean erasable = input.topic().retention() == Retention.ERASABLE;
    if (record.value() == null && erasable) {
      return;
    }
    V value;
    try {
      value = decode(input.format(), requireNonNullElse(record.value(), new byte[0]));
    } catch (CorruptRecordException e) {
      LOG.warn(
          "{} sent the record at {}-{}@{} to the dead letters: {}",
          context.applicationId(),
          source.topic(),
          source.partition(),
          source.offset(),
          e.getMessage());
      stage.deadLetters.increment();
      // What may be personal stays where it can be erased; the letter only points to it.
      partition.send(
          Topics.DEAD_LETTERS,
          record.key(),
          erasable ? new byte[0] : record.value(),
          origin(source, e));
      return;
    }
    input.handler().accept(worker, value);
  }

  /** Waits for a schema that cannot be had, because to skip a valid event could lose a refund. */
  private <V> V decode(WireFormat<V> format, byte[] bytes) {
    boolean stalled = false;
    try {
      while (true) {
        try {
          return format.decode(bytes);
        } catch (UnknownSchemaException e) {
          if (stage.stopping) {
            throw e;
          }
          if (!stalled) {
            LOG.warn("{} is waiting: {}", context.applicationId(), e.getMessage());
          }
          stalled = true;
          stage.stalledBy = e.getMessage();
          LockSupport.parkNanos(SCHEMA_RETRY.toNanos());
        }
      }
    } finally {
      if (stalled) {
        stage.stalledBy = null;
      }
    }
  }

  /** Only a newer release may go on from a value that such a release has stored. */
  private void stallUntilStopped(NewerFormatException why) {
    LOG.warn("{} is waiting: {}", context.applicationId(), why.getMessage());
    stage.stalledBy = why.getMessage();
    while (!stage.stopping) {
      LockSupport.parkNanos(SCHEMA_RETRY.toNanos());
    }
  }

  private Headers origin(RecordMetadata source, CorruptRecordException why) {
    Headers headers = new RecordHeaders();
    Map.of(
            "reader",
            context.applicationId(),
            "topic",
            source.topic(),
            "partition",
            source.partition(),
            "offset",
            source.offset(),
            "error",
            requireNonNull(why.getMessage()))
        .forEach((name, value) -> headers.add(name, value.toString().getBytes(UTF_8)));
    return headers;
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
