package dev.roundtrip.order.webhooks;

import dev.roundtrip.avro.OrderNotice;
import dev.roundtrip.runtime.kafka.OrderTimers;
import dev.roundtrip.runtime.kafka.PartitionContext;
import dev.roundtrip.runtime.kafka.StateTable;
import dev.roundtrip.runtime.kafka.Worker;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;

/**
 * Delivers one partition's notices: each at least once, and an order's in turn. It never gives up,
 * since a lost notice is a parcel that nobody packs. One that is refused holds up only its order's.
 */
final class WebhookWorker implements Worker {
  private static final int MAX_IN_FLIGHT = 16;
  private static final Duration FIRST_RETRY = Duration.ofSeconds(1);
  private static final Duration SLOWEST_RETRY = Duration.ofMinutes(1);

  record Notice(String id, String body) {}

  /** One order's undelivered notices, oldest first. */
  record Waiting(List<Notice> notices) {}

  private final PartitionContext partition;
  private final Receiver receiver;
  private final StateTable<Waiting> outbox;
  private final OrderTimers agenda;
  private final Queue<String> due;
  private final Map<String, Duration> lastPause = new HashMap<>();

  /** A failure keeps its place a while, so that a long backlog does not hammer a dead receiver. */
  private final Queue<Instant> restingUntil = new ArrayDeque<>();

  private int inFlight;

  WebhookWorker(PartitionContext partition, Receiver receiver) {
    this.partition = partition;
    this.receiver = receiver;
    this.outbox = partition.table("notice", Waiting.class);
    this.agenda = new OrderTimers(partition);
    this.due = new ArrayDeque<>(agenda.orderIds());
  }

  void take(OrderNotice notice) {
    String orderId = notice.getOrderId();
    List<Notice> notices = new ArrayList<>(noticesOf(orderId));
    notices.add(new Notice(notice.getId(), notice.getBody()));
    outbox.put(orderId, new Waiting(notices));
    if (!agenda.has(orderId)) {
      agenda.keep(orderId, Optional.empty());
      due.add(orderId);
    }
  }

  int waiting() {
    return agenda.orderIds().size();
  }

  @Override
  public void tick(Instant now) {
    due.addAll(agenda.takeDue(now));
    restingUntil.removeIf(now::isAfter);
    while (!due.isEmpty() && inFlight + restingUntil.size() < MAX_IN_FLIGHT) {
      String orderId = due.remove();
      Notice next = noticesOf(orderId).get(0);
      inFlight++;
      // After the commit, so that a crash cannot bring back a notice that this one has overtaken.
      partition.afterCommit(
          () ->
              receiver.send(
                  orderId, next, taken -> partition.post(() -> answered(orderId, taken))));
    }
  }

  private void answered(String orderId, boolean taken) {
    inFlight--;
    if (!taken) {
      Duration pause =
          lastPause.merge(
              orderId,
              FIRST_RETRY,
              (last, first) -> Collections.min(List.of(last.multipliedBy(2), SLOWEST_RETRY)));
      agenda.keep(orderId, Optional.of(partition.now().plus(pause)));
      restingUntil.add(partition.now().plus(FIRST_RETRY));
      return;
    }
    lastPause.remove(orderId);
    List<Notice> rest = noticesOf(orderId).stream().skip(1).toList();
    if (rest.isEmpty()) {
      outbox.delete(orderId);
      agenda.drop(orderId);
    } else {
      outbox.put(orderId, new Waiting(rest));
      due.add(orderId);
    }
  }

  private List<Notice> noticesOf(String orderId) {
    return outbox.get(orderId).map(Waiting::notices).orElse(List.of());
  }
}
