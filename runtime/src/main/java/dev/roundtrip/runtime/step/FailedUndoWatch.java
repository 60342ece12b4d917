package dev.roundtrip.runtime.step;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.roundtrip.runtime.kafka.Partition;
import dev.roundtrip.runtime.kafka.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Follows the provider's failed undos from a stored cursor. It looks often just after an undo, when
 * one is likeliest to fail, and rarely later, because providers ration reads.
 */
final class FailedUndoWatch {
  private static final String CURSOR = "failed-undos";
  private static final long SHORTEST_PAUSE_MS = Duration.ofSeconds(1).toMillis();
  private static final long LONGEST_PAUSE_MS = Duration.ofMinutes(5).toMillis();
  private static final long MAX_READ_SECONDS = 60;

  private final Partition partition;
  private final FailedUndos list;
  private final Table<String> cursors;
  private final Consumer<String> onFailed;
  private long lastUndo;
  private long lastLook;
  private boolean looking;

  FailedUndoWatch(Partition partition, FailedUndos list, Consumer<String> onFailed) {
    this.partition = partition;
    this.list = list;
    this.cursors = partition.table("cursor", String.class);
    this.onFailed = onFailed;
    undone(partition.now());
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
            .exceptionally(unreachable -> new FailedUndos.Page(List.of(), cursor))
            .thenAccept(page -> partition.post(() -> read(page, cursor)));
  }

  private void read(FailedUndos.Page page, String cursor) {
    looking = false;
    page.orderIds().forEach(onFailed);
    if (!page.cursor().equals(cursor)) {
      cursors.put(CURSOR, page.cursor());
    }
  }
}
