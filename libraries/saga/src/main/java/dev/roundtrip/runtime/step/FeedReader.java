package dev.roundtrip.runtime.step;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.roundtrip.avro.Prompt;
import dev.roundtrip.runtime.kafka.PartitionContext;
import dev.roundtrip.runtime.kafka.StateTable;
import dev.roundtrip.schemas.Topics;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The one reader of a step's {@link Feed}, which runs on the first partition. It publishes a prompt
 * for each order named, in the transaction that moves its cursor, so no prompt is lost.
 *
 * <p>Providers ration reads. The time of each regular read is committed before the read, so a
 * restart or a rebalance adds none. The others are {@link EarnedReads}.
 */
final class FeedReader {
  static final int PARTITION = 0;

  private static final Logger LOG = LoggerFactory.getLogger(FeedReader.class);
  private static final String UNREADABLE = "feed_unreadable";
  private static final int MAX_QUIET_FAILURES = 2;

  /**
   * Format 1 kept a cursor on each partition, under "failed-undos". The first partition's may be
   * past a failure that another has yet to see, so the feed does not start from it.
   */
  private static final String CURSOR = "feed";

  private static final String LAST_REGULAR_READ = "feed-read-at";
  private static final Duration REGULAR_PAUSE = Duration.ofMinutes(5);
  private static final Duration SANDBOX_PAUSE = Duration.ofSeconds(1);
  private static final Duration MAX_READ = Duration.ofMinutes(4);

  private final String step;
  private final Feed feed;
  private final EarnedReads earnedReads;
  private final BooleanSupplier sandbox;
  private final Executor executor;
  private final PartitionContext partition;
  private final StateTable<String> cursors;
  private Instant lastRegularRead;
  private Instant lastRead = Instant.EPOCH;
  private boolean reading;
  private int failures;
  private Instant readableAt;

  FeedReader(
      String step,
      Feed feed,
      EarnedReads earnedReads,
      BooleanSupplier sandbox,
      Executor executor,
      PartitionContext partition,
      StateTable<String> cursors) {
    this.step = step;
    this.feed = feed;
    this.earnedReads = earnedReads;
    this.sandbox = sandbox;
    this.executor = executor;
    this.partition = partition;
    this.cursors = cursors;
    this.lastRegularRead = cursors.get(LAST_REGULAR_READ).map(Instant::parse).orElse(Instant.EPOCH);
    this.readableAt = partition.now();
  }

  void tick(Instant now) {
    if (reading) {
      return;
    }
    if (passed(REGULAR_PAUSE, lastRegularRead, now)) {
      lastRegularRead = now;
      cursors.put(LAST_REGULAR_READ, now.toString());
      read(now);
    } else if (sandbox.getAsBoolean() && passed(SANDBOX_PAUSE, lastRead, now)) {
      read(now);
    } else if (earnedReads.spend(lastRead, now)) {
      read(now);
    }
  }

  /** In either direction, so that a clock that was set back does not stop the reads. */
  static boolean passed(Duration pause, Instant since, Instant now) {
    return Math.abs(now.toEpochMilli() - since.toEpochMilli()) >= pause.toMillis();
  }

  private void read(Instant now) {
    reading = true;
    lastRead = now;
    String cursor = cursors.get(CURSOR).orElse("");
    partition.afterCommit(
        () -> {
          var unused =
              completedFuture(cursor)
                  .thenComposeAsync(feed::since, executor)
                  .orTimeout(MAX_READ.toSeconds(), TimeUnit.SECONDS)
                  .whenComplete(
                      (page, failure) ->
                          partition.post(
                              failure == null ? () -> publish(page, cursor) : this::unreadable));
        });
  }

  private void publish(Feed.Page page, String cursor) {
    if (page.whole()) {
      reading = false;
      failures = 0;
      readableAt = partition.now();
    } else {
      unreadable();
    }
    page.orderIds().stream()
        .distinct()
        .forEach(
            orderId ->
                partition.publish(
                    Topics.PROMPTS, orderId, new Prompt(step, orderId, null, null, null)));
    if (!page.cursor().equals(cursor)) {
      cursors.put(CURSOR, page.cursor());
    }
  }

  private void unreadable() {
    reading = false;
    if (++failures == MAX_QUIET_FAILURES) {
      LOG.warn(
          "The feed of {}'s provider cannot be read, so what happens there, such as a payment in a browser or a scan, is noticed late. Check the key's rights.",
          step);
    }
  }

  /** A key may be allowed to charge and refund, but not to read the feed. */
  Optional<Dispatcher.Trouble> trouble() {
    return failures < MAX_QUIET_FAILURES
        ? Optional.empty()
        : Optional.of(new Dispatcher.Trouble(UNREADABLE, readableAt, partition.now()));
  }
}
