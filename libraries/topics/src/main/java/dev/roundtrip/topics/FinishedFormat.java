package dev.roundtrip.topics;

import dev.roundtrip.base.Formats;
import dev.roundtrip.schemas.Topics;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The newest format that every instance is known to read, and so the newest that may be written.
 *
 * <p>Each finished format has a record on the schemas topic, under a key such as {@code format-2}.
 * Every release has that topic, and looks up only the keys that it knows. The number never falls.
 */
public final class FinishedFormat {
  private static final Logger LOG = LoggerFactory.getLogger(FinishedFormat.class);
  private static final Pattern KEY = Pattern.compile("format-([0-9]{1,9})");
  private static final Duration POLL = Duration.ofMillis(500);
  private static final Duration BETWEEN_WARNINGS = Duration.ofSeconds(10);

  private final Kafka kafka;
  private final PublishedSchemas schemas;
  private final AtomicInteger known = new AtomicInteger(Formats.FIRST);
  private volatile boolean stopped;

  FinishedFormat(Kafka kafka, PublishedSchemas schemas) {
    this.kafka = kafka;
    this.schemas = schemas;
  }

  static String keyOf(int format) {
    return "format-" + format;
  }

  /** As last heard, which costs nothing and is at most a moment behind. */
  public int get() {
    return known.get();
  }

  /** As Kafka has it now. This blocks. */
  public int refresh() {
    schemas.keysIfUsable().forEach(this::hear);
    return get();
  }

  /** Takes it as known that the format is finished, without telling Kafka. */
  public void learn(int format) {
    known.accumulateAndGet(format, Math::max);
  }

  /** Records this release's format as finished, whoever is still running. This blocks. */
  public void finish() {
    if (get() < Formats.CURRENT) {
      schemas.recordFinished();
      learn(Formats.CURRENT);
    }
  }

  /** Holds back a release that is too old, and follows an upgrade until it is finished. */
  void join() {
    refresh();
    while (get() > Formats.CURRENT && !stopped) {
      LOG.warn("Waiting: {}", Formats.tooNew("This installation", get()));
      LockSupport.parkNanos(BETWEEN_WARNINGS.toNanos());
    }
    if (awaited()) {
      Thread follower = new Thread(this::follow, "finished-format");
      follower.setDaemon(true);
      follower.start();
    }
  }

  private boolean awaited() {
    return get() < Formats.CURRENT && !stopped;
  }

  private void follow() {
    while (awaited()) {
      try (var reader = kafka.reader()) {
        reader.assign(List.of(new TopicPartition(kafka.named(Topics.SCHEMAS), 0)));
        while (awaited()) {
          reader.poll(POLL).forEach(record -> hear(record.key()));
        }
      } catch (KafkaException e) {
        LOG.warn("Kafka does not say whether the upgrade is finished: {}", e.getMessage());
        LockSupport.parkNanos(BETWEEN_WARNINGS.toNanos());
      }
    }
  }

  private void hear(@Nullable String key) {
    Matcher format = KEY.matcher(String.valueOf(key));
    if (format.matches()) {
      learn(Integer.parseInt(format.group(1)));
    }
  }

  public void stopFollowing() {
    stopped = true;
  }
}
