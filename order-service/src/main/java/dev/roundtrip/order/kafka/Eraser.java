package dev.roundtrip.order.kafka;

import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.topics.Kafka;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sees that what is erased leaves Kafka's disks within {@code order.erase-within}. A tombstone only
 * hides it; compaction removes it, but it skips the active segment, and that rolls only on an
 * append. So a partition that has been quiet for a segment's life gets a tombstone that erases
 * nothing.
 *
 * <p>For each compaction that a record needs, a segment's life is a quarter of its share of the
 * time allowed. A segment takes appends for one life at most, is quiet for another, and is noticed
 * within half of one. The rest is Kafka's, to compact it and delete the old file.
 */
public final class Eraser implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Eraser.class);
  private static final String NO_ORDER = "";
  private static final Duration USUAL_DELETE_DELAY = Duration.ofMinutes(1);

  /** A reader of the changelog that falls further behind than this could miss a deletion. */
  private static final Duration LEAST_TOMBSTONE_LIFE = Duration.ofHours(1);

  private interface Chore {
    void run(Admin admin) throws InterruptedException, ExecutionException;
  }

  private final Kafka kafka;
  private final String topic;
  private final long segmentMillis;
  private final Map<String, Long> config = new HashMap<>();
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "eraser"));

  private Eraser(Kafka kafka, String topic, int compactions) {
    Duration within = kafka.settings().duration("order.erase-within");
    if (within.toSeconds() < 1) {
      throw kafka.settings().invalid("order.erase-within", "1s or more");
    }
    this.kafka = kafka;
    this.topic = topic;
    this.segmentMillis = within.toMillis() / 4 / compactions;
    config.put("segment.ms", segmentMillis);
    config.put("max.compaction.lag.ms", segmentMillis);
    config.put("file.delete.delay.ms", Math.min(segmentMillis / 4, USUAL_DELETE_DELAY.toMillis()));
  }

  public static Eraser ofDetails(Kafka kafka) {
    return new Eraser(kafka, kafka.named(Topics.ORDER_DETAILS), 1);
  }

  /** The link from an order to its customer is a key there, so its tombstone has to go as well. */
  public static Eraser ofChangelog(Kafka kafka) {
    Eraser eraser = new Eraser(kafka, kafka.named("order-service-orders-changelog"), 2);
    eraser.config.put(
        "delete.retention.ms", Math.max(eraser.segmentMillis, LEAST_TOMBSTONE_LIFE.toMillis()));
    return eraser;
  }

  public void start() {
    timer.execute(() -> attempt(this::shortenSegments));
    var unused =
        timer.scheduleWithFixedDelay(
            () -> attempt(admin -> nudge(quietPartitions(admin))),
            0,
            segmentMillis / 2,
            TimeUnit.MILLISECONDS);
  }

  private void attempt(Chore chore) {
    try (Admin admin = kafka.admin()) {
      chore.run(admin);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (ExecutionException | RuntimeException e) {
      if (!timer.isShutdown()) {
        LOG.warn(
            "Erased details may stay in {} for longer than order.erase-within: {}",
            topic,
            e.getMessage());
      }
    }
  }

  private void shortenSegments(Admin admin) throws InterruptedException, ExecutionException {
    List<AlterConfigOp> changes =
        config.entrySet().stream()
            .map(
                each ->
                    new AlterConfigOp(
                        new ConfigEntry(each.getKey(), each.getValue().toString()),
                        AlterConfigOp.OpType.SET))
            .toList();
    admin
        .incrementalAlterConfigs(
            Map.of(new ConfigResource(ConfigResource.Type.TOPIC, topic), changes))
        .all()
        .get();
  }

  /** Those that hold records, but none from the last segment's life. */
  private List<Integer> quietPartitions(Admin admin)
      throws InterruptedException, ExecutionException {
    OffsetSpec recent =
        OffsetSpec.forTimestamp(Math.max(0, SteadyClock.SYSTEM.millis() - segmentMillis));
    List<Integer> quiet = new ArrayList<>();
    for (int number = 0; number < kafka.prepareTopics(); number++) {
      if (offset(admin, number, OffsetSpec.latest()) > 0 && offset(admin, number, recent) < 0) {
        quiet.add(number);
      }
    }
    return quiet;
  }

  private long offset(Admin admin, int number, OffsetSpec which)
      throws InterruptedException, ExecutionException {
    TopicPartition partition = new TopicPartition(topic, number);
    return admin.listOffsets(Map.of(partition, which)).partitionResult(partition).get().offset();
  }

  private void nudge(List<Integer> partitions) throws InterruptedException, ExecutionException {
    if (partitions.isEmpty()) {
      return;
    }
    try (var writer = kafka.writer()) {
      for (int partition : partitions) {
        writer.send(new ProducerRecord<>(topic, partition, NO_ORDER, null)).get();
      }
    }
  }

  @Override
  public void close() {
    timer.shutdownNow();
  }
}
