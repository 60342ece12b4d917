package dev.roundtrip.qa.kafka;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.roundtrip.avro.QuestionCounts;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.qa.costs.UsageCounts;
import dev.roundtrip.qa.costs.UsageMeter;
import dev.roundtrip.schemas.Topic;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.topics.Kafka;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Carries the meter's counts to Kafka, off the answers' path.
 *
 * <p>Each record is numbered, and is sent unchanged until Kafka confirms it; only then does the
 * next one go. So a reader drops repeats by remembering one number for each writer. What is unsent
 * at a clean stop waits on disk for the next start. A kill loses it: as a rule, half a second's
 * counts. What must outlive a kill is {@linkplain #flush flushed}.
 */
public final class CountSender implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(CountSender.class);
  private static final Duration INTERVAL = Duration.ofMillis(500);
  private static final Duration MAX_CLOSE = Duration.ofSeconds(3);
  private static final int MAX_COUNTS_PER_RECORD = 2000;
  private static final int FEW_QUESTIONS = 200;
  private static final int MAX_QUESTIONS_HELD = 5000;
  private static final Duration MAX_HOLD = Duration.ofSeconds(5);
  private static final Duration MAX_FLUSH = Duration.ofSeconds(1);

  /** The name sorts one writer's records in order, and ends with the topic. */
  private record Unsent(String name, ByteBuffer value) {
    String topic() {
      return name.substring(name.lastIndexOf('.') + 1);
    }
  }

  private final Kafka kafka;
  private final Producer<String, byte[]> producer;
  private final UsageMeter meter;
  private final Path spool;
  private final String writer = UUID.randomUUID().toString();
  private final Queue<Unsent> unsent = new ConcurrentLinkedQueue<>();
  private final Thread thread = new Thread(this::run, "qa-counts");
  private final Map<UsageMeter.Line, UsageCounts> byQuestion = new HashMap<>();

  /** Completes when Kafka has what the meter holds now. */
  private volatile CompletableFuture<Boolean> nextRound = new CompletableFuture<>();

  /** Set while Kafka keeps a flush waiting, so that no other waits too. */
  private volatile boolean behind;

  private long questionsSent = System.nanoTime();
  private long sequence;
  private volatile boolean flushWanted;
  private volatile boolean closing;

  public CountSender(Kafka kafka, Producer<String, byte[]> producer, UsageMeter meter) {
    this.kafka = kafka;
    this.producer = producer;
    this.meter = meter;
    this.spool = Path.of(kafka.settings().text("state.dir"), kafka.named("qa-unsent"));
  }

  public String writer() {
    return writer;
  }

  public void start() {
    try (Stream<Path> files = Files.list(Files.createDirectories(spool))) {
      for (Path file : files.sorted().toList()) {
        unsent.add(
            new Unsent(file.getFileName().toString(), ByteBuffer.wrap(Files.readAllBytes(file))));
      }
    } catch (IOException e) {
      throw new BadInputException("state.dir cannot be used: " + e.getMessage());
    }
    thread.start();
  }

  /**
   * Sends what the meter holds, at once. It completes with whether Kafka has it, after a second at
   * most, and without a wait while Kafka is known to be away.
   */
  public CompletableFuture<Boolean> flush() {
    if (behind) {
      return completedFuture(false);
    }
    CompletableFuture<Boolean> sent = nextRound.copy();
    flushWanted = true;
    LockSupport.unpark(thread);
    return sent.completeOnTimeout(false, MAX_FLUSH.toMillis(), TimeUnit.MILLISECONDS)
        .whenComplete((confirmed, never) -> behind = !confirmed);
  }

  private void run() {
    boolean last = false;
    while (!(last && unsent.isEmpty()) && !thread.isInterrupted()) {
      // Waiting for Kafka uses up a wake-up, so a flush that came meanwhile is looked for.
      if ((!closing || last) && !flushWanted) {
        LockSupport.parkNanos(INTERVAL.toNanos());
      }
      // While Kafka is away the counts stay in the meter, where they merge.
      if (sendAll()) {
        last = closing;
        flushWanted = false;
        CompletableFuture<Boolean> round = nextRound;
        nextRound = new CompletableFuture<>();
        collect();
        boolean confirmed = sendAll();
        behind = !confirmed;
        round.complete(confirmed);
      }
    }
  }

  /** Whether Kafka has confirmed everything. */
  private boolean sendAll() {
    try {
      for (Unsent next = unsent.peek(); next != null; next = unsent.peek()) {
        producer
            .send(
                new ProducerRecord<>(
                    kafka.named(next.topic()), CostLedger.KEY, next.value().array()))
            .get();
        Files.deleteIfExists(spool.resolve(next.name()));
        unsent.remove();
      }
    } catch (InterruptedException e) {
      thread.interrupt();
    } catch (ExecutionException | KafkaException | IOException e) {
      LOG.warn("The counts of questions are waiting for Kafka: {}", e.getMessage());
      LockSupport.parkNanos(INTERVAL.toNanos());
    }
    return unsent.isEmpty();
  }

  private synchronized void collect() {
    Map<UsageMeter.Line, UsageCounts> byProduct = new HashMap<>();
    meter
        .take()
        .forEach(
            (line, tally) -> {
              byProduct.merge(
                  new UsageMeter.Line(line.time(), line.tariff(), line.productId(), null),
                  tally,
                  UsageCounts::plus);
              if (line.question() != null) {
                byQuestion.merge(line, tally, UsageCounts::plus);
              }
            });
    queue(Topics.QA_COSTS, byProduct);
    // On a busy day the same many questions fill every batch. Held back, they take a tenth the
    // room.
    boolean worthHolding =
        byQuestion.size() > FEW_QUESTIONS && byQuestion.size() < MAX_QUESTIONS_HELD;
    if (closing
        || System.nanoTime() - questionsSent >= (worthHolding ? MAX_HOLD : INTERVAL).toNanos()) {
      queue(Topics.QA_QUESTIONS, byQuestion);
      byQuestion.clear();
      questionsSent = System.nanoTime();
    }
  }

  private void queue(Topic<QuestionCounts> topic, Map<UsageMeter.Line, UsageCounts> lines) {
    lines.entrySet().stream()
        .collect(
            groupingBy(
                line -> line.getKey().tariff(),
                mapping(line -> Records.of(line.getKey(), line.getValue()), toList())))
        .forEach(
            (tariff, counts) -> {
              for (int start = 0; start < counts.size(); start += MAX_COUNTS_PER_RECORD) {
                int end = Math.min(start + MAX_COUNTS_PER_RECORD, counts.size());
                sequence++;
                QuestionCounts batch =
                    Records.of(writer, sequence, tariff, counts.subList(start, end));
                unsent.add(
                    new Unsent(
                        String.format(Locale.ROOT, "%s-%019d.%s", writer, sequence, topic.name()),
                        ByteBuffer.wrap(kafka.format(topic).encode(batch))));
              }
            });
  }

  @Override
  public void close() {
    closing = true;
    LockSupport.unpark(thread);
    if (!Threads.await(thread, MAX_CLOSE)) {
      thread.interrupt();
      Threads.await(thread, MAX_CLOSE);
    }
    collect();
    try {
      for (Unsent each : unsent) {
        Files.write(spool.resolve(each.name()), each.value().array());
      }
    } catch (IOException e) {
      LOG.error("The last counts of questions reached neither Kafka nor the disk", e);
    }
  }
}
