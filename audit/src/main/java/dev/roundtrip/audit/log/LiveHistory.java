package dev.roundtrip.audit.log;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.schemas.SchemaRegistry;
import dev.roundtrip.topics.Kafka;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/** What Kafka holds at the moment that this is made. The services may go on writing. */
public final class LiveHistory implements History {
  /** Longer than a service's transaction may stay open. */
  private static final Duration MAX_TRANSACTION = Duration.ofSeconds(10);

  private static final int REPORT_EVERY = 10_000;

  private final Cluster cluster;
  private final List<Span> spans;
  private final Cut cut;

  public LiveHistory(Cluster cluster) {
    this.cluster = cluster;
    Kafka kafka = cluster.kafka();
    List<String> existing = cluster.topics();
    Instant now = SteadyClock.now().truncatedTo(java.time.temporal.ChronoUnit.MILLIS);
    List<Span> firm =
        cluster.spans(Cut.TOPICS.stream().map(kafka::named).filter(existing::contains).toList());
    Map<TopicPartition, Long> ends =
        cluster
            .endsAfterOpenTransactions(firm.stream().map(Span::partition).toList(), MAX_TRANSACTION)
            .offsets();
    List<Cut.Extent> extents = new ArrayList<>();
    spans = new ArrayList<>();
    for (Span span : firm) {
      TopicPartition partition = span.partition();
      long end = requireNonNull(ends.get(partition));
      spans.add(new Span(partition, span.start(), end));
      extents.add(
          new Cut.Extent(partition.topic(), partition.partition(), span.start(), span.end(), end));
    }
    cut = new Cut(now, kafka.named(""), extents);
  }

  @Override
  public Cut cut() {
    return cut;
  }

  @Override
  public SchemaRegistry schemas() {
    return cluster.kafka().registry();
  }

  @Override
  public void read(ScanProgress progress, Consumer<ConsumerRecord<String, byte[]>> reader) {
    long total = spans.stream().mapToLong(Span::size).sum();
    AtomicLong count = new AtomicLong();
    try (Scanner scanner = new Scanner(cluster)) {
      scanner.read(
          spans,
          record -> {
            reader.accept(record);
            if (count.incrementAndGet() % REPORT_EVERY == 0) {
              progress.report("Reading", total - scanner.left(), total);
            }
          });
    }
    cluster.requireUntrimmed(spans);
    progress.report("Reading", total, total);
  }
}
