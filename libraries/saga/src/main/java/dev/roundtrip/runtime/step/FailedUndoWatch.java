package dev.roundtrip.runtime.step;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.roundtrip.runtime.kafka.PartitionContext;
import dev.roundtrip.runtime.kafka.StateTable;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Follows the provider's failed undos from a stored cursor. It looks often just after an undo, when
 * one is likeliest to fail, and rarely later, because providers ration reads.
 */
final class FailedUndoWatch {
  private static final Logger LOG = LoggerFactory.getLogger(FailedUndoWatch.class);
  private static final String UNREADABLE = "failed_refunds_unreadable";
  private static final int MAX_QUIET_FAILURES = 5;
  private static final String CURSOR = "failed-undos";
  private static final long SHORTEST_PAUSE_MS = Duration.ofSeconds(1).toMillis();
  private static final long LONGEST_PAUSE_MS = Duration.ofMinutes(5).toMillis();
  private static final long MAX_READ_SECONDS = 60;

  private final PartitionContext partition;
  private final FailedUndos list;
  private final StateTable<String> cursors;
  private final Consumer<String> onFailed;
  private long lastUndo;
  private long lastLook;
  private boolean looking;
  private int failures;
  private Instant lastRead;

  FailedUndoWatch(PartitionContext partition, FailedUndos list, Consumer<String> onFailed) {
    this.partition = partition;
    this.list = list;
    this.cursors = partition.table("cursor", String.class);
    this.onFailed = onFailed;
    this.lastRead = partition.now();
    undone(lastRead);
  }

  void undone(Instant now) {
    lastUndo = now.toEpochMilli();
  }

  void tick(Instant now) {
    long pause = Math.min(Math.max((lastLook - lastUndo) / 2, SHORTEST_PAUSE_MS), LONGEST_PAUSE_MS);
    if (looking || now.toEpochMilli() < lastLook + pause) {
      return;
    }
    looking = true;
    lastLook = now.toEpochMilli();
    String cursor = cursors.get(CURSOR).orElse("");
    var unused =
        completedFuture(cursor)
            .thenComposeAsync(list::since)
            .orTimeout(MAX_READ_SECONDS, TimeUnit.SECONDS)
            .whenComplete(
                (page, failure) ->
                    partition.post(failure == null ? () -> read(page, cursor) : this::unreadable));
  }

  /**
   * A key may be allowed to charge and refund, but not to read this list. That must not be silent.
   */
  Optional<Dispatcher.Trouble> trouble() {
    return failures < MAX_QUIET_FAILURES
        ? Optional.empty()
        : Optional.of(new Dispatcher.Trouble(UNREADABLE, lastRead, partition.now()));
  }

  private void unreadable() {
    looking = false;
    if (++failures == MAX_QUIET_FAILURES) {
      LOG.warn(
          "The provider's failed refunds cannot be read, so they go unnoticed. Check the key's rights.");
    }
  }

  private void read(FailedUndos.Page page, String cursor) {
    looking = false;
    failures = 0;
    lastRead = partition.now();
    page.orderIds().forEach(onFailed);
    if (!page.cursor().equals(cursor)) {
      cursors.put(CURSOR, page.cursor());
    }
  }
}
