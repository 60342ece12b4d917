package dev.roundtrip.order.kafka;

import dev.roundtrip.order.rules.OrderStory;
import dev.roundtrip.runtime.Upgrade;
import dev.roundtrip.runtime.kafka.PartitionContext;
import dev.roundtrip.runtime.kafka.StateTable;
import dev.roundtrip.runtime.kafka.StoredType;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * Goes through one partition's store, a page at a time, for what an erasure left behind: the link
 * to the customer, and notes in the timeline. Format 1 leaves both, and so the sweep is made again
 * by each new owner of the partition until the upgrade is finished. An erasure that could not read
 * whose order it was leaves the link.
 *
 * <p>It also leaves a memo of each erased order's fingerprint, which format 1 has only in its
 * state.
 */
final class ErasureSweep {
  static final StoredType<Boolean> SWEEP_TABLE = StoredType.of("sweep", Boolean.class);
  private static final int PAGE = 20;
  private static final Duration BETWEEN_PAGES = Duration.ofMillis(20);
  private static final String DONE = "done";

  private enum Phase {
    LINKS,
    NOTES,
    SWEPT,
    RECORDED
  }

  private final Upgrade upgrade;
  private final OrderBook book;
  private final CustomerLinks links;
  private final OrderMemos memos;
  private final StateTable<Boolean> record;
  private Phase phase;
  private String after = "";
  private Instant lastPage = Instant.EPOCH;

  ErasureSweep(PartitionContext partition, OrderBook book, CustomerLinks links, OrderMemos memos) {
    this.memos = memos;
    this.upgrade = partition.upgrade();
    this.book = book;
    this.links = links;
    this.record = partition.table(SWEEP_TABLE);
    this.phase = record.get(DONE).isPresent() ? Phase.RECORDED : Phase.LINKS;
  }

  void startAgain() {
    record.delete(DONE);
    begin(Phase.LINKS);
  }

  void tick(Instant now) {
    if (phase == Phase.RECORDED
        || Duration.between(lastPage, now).abs().compareTo(BETWEEN_PAGES) < 0) {
      return;
    }
    lastPage = now;
    if (phase == Phase.LINKS) {
      sweepLinks();
    } else if (phase == Phase.NOTES) {
      sweepNotes();
    } else if (upgrade.finished(OrderWorker.REVISED_DETAILS)) {
      record.putAway(DONE, true);
      begin(Phase.RECORDED);
    }
  }

  private void sweepLinks() {
    List<CustomerLinks.Link> page = links.after(after, PAGE);
    for (CustomerLinks.Link link : page) {
      if (book.get(link.orderId()).everErased()) {
        links.remove(link);
      }
      after = link.key();
    }
    if (page.size() < PAGE) {
      begin(Phase.NOTES);
    }
  }

  private void sweepNotes() {
    List<OrderStory> page = book.startingWith("", after, PAGE).toList();
    for (OrderStory story : page) {
      if (story.erased() && !story.withoutNotes().equals(story)) {
        book.save(story, story.withoutNotes());
      }
      if (story.everErased()) {
        memos.keepFingerprint(story);
      }
      after = story.orderId();
    }
    if (page.size() < PAGE) {
      begin(Phase.SWEPT);
    }
  }

  private void begin(Phase next) {
    phase = next;
    after = "";
  }
}
