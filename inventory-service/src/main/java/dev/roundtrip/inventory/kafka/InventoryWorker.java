package dev.roundtrip.inventory.kafka;

import dev.roundtrip.inventory.rules.Hold;
import dev.roundtrip.inventory.rules.HoldRules;
import dev.roundtrip.inventory.rules.ShareRules;
import dev.roundtrip.inventory.rules.ShortageRules;
import dev.roundtrip.runtime.kafka.FreshStart;
import dev.roundtrip.runtime.kafka.PartitionContext;
import dev.roundtrip.runtime.kafka.Worker;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Topics;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** The one writer of its partition's warehouses. */
public final class InventoryWorker implements Worker {
  private static final Duration ASK_AGAIN = Duration.ofSeconds(1);
  private static final Duration CATCHING_UP = Duration.ofSeconds(2);

  private final PartitionContext partition;
  private final ShareRules rules;
  private final boolean relayed;
  private final Stockroom stockroom;
  private final HoldBook book;
  private final FreshStart freshStart;
  private final Queue<Event> messages = new ArrayDeque<>();
  private Instant expiriesFrom = Instant.MIN;

  InventoryWorker(PartitionContext partition, HoldRules rules, boolean relayed) {
    this.partition = partition;
    this.rules = new ShareRules(rules);
    this.relayed = relayed;
    this.book = new HoldBook(partition);
    this.freshStart = new FreshStart(partition, rules.holdFor());
    this.stockroom = new Stockroom(partition, book.shortages);
  }

  public Stockroom stockroom() {
    return stockroom;
  }

  void hear(Event event) {
    handle(event);
    deliverMessages();
  }

  private void handle(Event event) {
    stockroom.bookDeferredCounts();
    if (Relay.asksToExpire(event)) {
      // The request may be older than a fresh start.
      book.holds
          .get(event.orderId())
          .filter(hold -> retimed(hold).holdExpired(partition.now()))
          .ifPresent(this::expire);
    } else if (ShareRules.concerns(event)) {
      Hold hold = book.holds.get(Hold.key(event.orderId(), event.context())).orElse(null);
      react(
          hold,
          rules.hear(hold, event, stockroom.shelves(event.context().warehouse()), partition.now()));
    }
  }

  @Override
  public void resume(Instant now) {
    // Until the next fetch, the consumer's idea of its lag dates from before the gap.
    expiriesFrom = now.plus(CATCHING_UP);
  }

  /** A hold expires only once we have read all of shipping's news, which might confirm it. */
  @Override
  public void tick(Instant now) {
    freshStart.tick(now);
    stockroom.bookDeferredCounts();
    if (book.holds.completeIndex()) {
      book.shortages.review(
          stockroom::shelves,
          partition.now(),
          decision -> apply(book.holds.get(decision.hold().key()).orElseThrow(), decision));
    }
    for (String orderId : book.lostRounds.takeDue(now)) {
      Hold hold = book.holds.get(orderId).orElseThrow();
      react(hold, rules.askAgain(hold, now));
      deliverMessages();
    }
    if (now.isBefore(expiriesFrom) || !(relayed || partition.caughtUpOn(Topics.SHIPMENTS))) {
      return;
    }
    book.longTimers.takeDue(now).forEach(orderId -> book.timers.keep(orderId, Optional.of(now)));
    for (String orderId : book.timers.takeDue(now)) {
      Hold hold = book.holds.get(orderId).orElseThrow();
      Context retimed = retimed(hold);
      if (!retimed.holdExpired(now)) {
        book.timers.keep(orderId, Optional.ofNullable(retimed.holdExpiresAt()));
        continue;
      }
      book.timers.keep(orderId, Optional.of(now.plus(ASK_AGAIN)));
      if (relayed) {
        partition.publish(Topics.INVENTORY_DUE, orderId, Relay.askToExpire(hold, now));
      } else {
        expire(hold);
        deliverMessages();
      }
    }
  }

  /** A step that runs gives the order up by itself. One that does not may have shipped it. */
  private Context retimed(Hold hold) {
    return freshStart.retimed(hold.context(), FreshStart.LATEST_STEP);
  }

  private void expire(Hold hold) {
    react(hold, rules.expire(hold, stockroom.shelves(hold.context().warehouse()), partition.now()));
  }

  private void react(@Nullable Hold before, ShareRules.Reaction reaction) {
    reaction
        .decision()
        .ifPresentOrElse(
            decision -> apply(before, decision),
            () -> reaction.hold().ifPresent(hold -> book.store(before, hold)));
    for (Event message : reaction.messages()) {
      if (relayed) {
        partition.publish(Topics.INVENTORY_WORK, message.context().warehouse(), message);
      } else {
        messages.add(message);
      }
    }
  }

  /**
   * With one partition all warehouses are here, so they finish their exchange in one transaction.
   */
  private void deliverMessages() {
    for (Event message = messages.poll(); message != null; message = messages.poll()) {
      handle(message);
    }
  }

  private void apply(@Nullable Hold before, HoldRules.Decision decision) {
    Hold hold = decision.hold();
    String warehouse = hold.context().warehouse();
    book.store(before, hold);
    decision.levels().ifPresent(levels -> stockroom.change(warehouse, levels));
    partition.publish(decision.event());
    stockroom.bookDeferredCounts();
    // No review will meet a hold that has nothing left.
    if (hold.missing() != null && hold.held().isEmpty()) {
      ShortageRules.report(hold, List.of(), stockroom.shelves(warehouse), partition.now())
          .ifPresent(covered -> apply(hold, covered));
    }
  }
}
