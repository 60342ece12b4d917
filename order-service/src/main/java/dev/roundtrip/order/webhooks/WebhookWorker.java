package dev.roundtrip.order.webhooks;

import dev.roundtrip.api.orders.WebhookStatus;
import dev.roundtrip.avro.OrderNotice;
import dev.roundtrip.order.rules.WebhookRules;
import dev.roundtrip.runtime.kafka.OrderTimers;
import dev.roundtrip.runtime.kafka.PartitionContext;
import dev.roundtrip.runtime.kafka.Stage;
import dev.roundtrip.runtime.kafka.StateTable;
import dev.roundtrip.runtime.kafka.StoredType;
import dev.roundtrip.runtime.kafka.Worker;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Since;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.topics.Kafka;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Delivers one partition's notices: each at least once, and an order's in turn. It never gives up,
 * since a lost notice is a parcel that nobody packs. One that is refused holds up only its order's,
 * unless the receiver asks for a pause or a stop.
 */
final class WebhookWorker implements Worker {
  private static final StoredType<Boolean> GONE_TABLE = StoredType.of("gone", Boolean.class);
  private static final Logger LOG = LoggerFactory.getLogger(WebhookWorker.class);
  private static final int MAX_IN_FLIGHT = 16;

  record Notice(String id, String body) {}

  /**
   * One order's undelivered notices, oldest first.
   *
   * @param overflow the keys of later ones, which are stored apart
   */
  record Waiting(List<Notice> notices, @Since(Part.FORMAT) @Nullable List<String> overflow) {}

  private final PartitionContext partition;
  private final Receiver receiver;
  private final Outbox outbox;
  private final DeliveryMemos memos;
  private final TakenNotices taken;
  private final OrderTimers timers;
  private final Queue<String> due;
  private final Map<String, Integer> failures = new HashMap<>();

  /** The receivers that have answered 410, by digest, so that a new address starts afresh. */
  private final StateTable<Boolean> gone;

  /** A failure keeps its place a while, so that a long backlog does not hammer a dead receiver. */
  private final Queue<Instant> restingUntil = new ArrayDeque<>();

  private int inFlight;
  private boolean stopped;
  private SharedPause pause = new SharedPause();

  WebhookWorker(PartitionContext partition, int partitions, Receiver receiver) {
    this.partition = partition;
    this.receiver = receiver;
    this.outbox = new Outbox(partition);
    this.taken = new TakenNotices(partition);
    this.memos = new DeliveryMemos(partition, partitions, taken);
    this.timers = new OrderTimers(partition);
    this.due = new ArrayDeque<>(timers.orderIds());
    this.gone = partition.table(GONE_TABLE);
    this.stopped = gone.get(receiver.digest()).isPresent();
  }

  /** The receiver is asked for only when a worker is made. */
  static Stage<WebhookWorker> stage(Kafka kafka, int partitions, Supplier<Receiver> receiver) {
    return new Stage<>(
            kafka, "outbox", partition -> new WebhookWorker(partition, partitions, receiver.get()))
        .keepsState()
        .reads(Topics.ORDER_NOTICES, WebhookWorker::take)
        .derivedBy(OutboxDeriver.derivation());
  }

  private void take(OrderNotice notice) {
    take(notice, partition.offset());
  }

  void take(OrderNotice notice, long offset) {
    if (!taken.add(offset, notice.getTime())) {
      return;
    }
    String orderId = notice.getOrderId();
    outbox.add(orderId, new Notice(notice.getId(), notice.getBody()));
    memos.took(orderId, notice.getId());
    if (!timers.has(orderId)) {
      timers.keep(orderId, Optional.empty());
      due.add(orderId);
    }
  }

  WebhookStatus status() {
    return new WebhookStatus(timers.orderIds().size(), stopped, pause.lasts(partition.now()));
  }

  /** Ends a stop, and any pause that the receiver has asked for. */
  WebhookStatus resumeSending() {
    receiver.gone.set(false);
    gone.delete(receiver.digest());
    stopped = false;
    pause = new SharedPause();
    return status();
  }

  @Override
  public void tick(Instant now) {
    memos.tick(outbox, timers);
    if (!stopped && receiver.gone.get()) {
      stopped = true;
      gone.put(receiver.digest(), true);
    }
    if (stopped || pause.lasts(now)) {
      return;
    }
    due.addAll(timers.takeDue(now));
    restingUntil.removeIf(now::isAfter);
    while (!due.isEmpty() && inFlight + restingUntil.size() < MAX_IN_FLIGHT) {
      String orderId = due.remove();
      Notice next = outbox.first(orderId);
      inFlight++;
      // After the commit, so that a crash cannot bring back a notice that this one has overtaken.
      partition.afterCommit(
          () ->
              receiver.send(
                  orderId, next, response -> partition.post(() -> answered(orderId, response))));
    }
  }

  private void answered(String orderId, Receiver.Response response) {
    inFlight--;
    WebhookRules.Next next =
        WebhookRules.after(
            response.status(),
            response.retryAfter(),
            failures.getOrDefault(orderId, 0),
            ThreadLocalRandom.current().nextDouble());
    if (next instanceof WebhookRules.Retry retry) {
      if (retry.throttled()) {
        pause.turnedAway(!failures.containsKey(orderId), response.retryAfter(), partition.now());
      }
      retryLater(orderId, retry);
    } else if (next instanceof WebhookRules.Stop) {
      due.add(orderId);
      if (!receiver.gone.getAndSet(true)) {
        LOG.warn(
            "The webhook receiver answered 410, so no more webhooks are sent. None is lost: run roundtrip webhooks resume, or change webhooks.url.");
      }
    } else {
      delivered(orderId);
    }
  }

  private void retryLater(String orderId, WebhookRules.Retry retry) {
    Instant again = partition.now().plus(retry.pause());
    failures.merge(orderId, 1, Integer::sum);
    timers.keep(orderId, Optional.of(again));
    restingUntil.add(partition.now().plus(WebhookRules.FIRST_RETRY));
  }

  private void delivered(String orderId) {
    pause.delivered();
    failures.remove(orderId);
    memos.delivered(outbox.first(orderId).id());
    if (outbox.removeFirst(orderId)) {
      due.add(orderId);
    } else {
      timers.drop(orderId);
    }
  }

  List<String> overflowOf(String orderId) {
    return outbox.overflowOf(orderId);
  }
}
