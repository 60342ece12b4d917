package dev.roundtrip.order.webhooks;

import dev.roundtrip.order.webhooks.WebhookWorker.Notice;
import dev.roundtrip.order.webhooks.WebhookWorker.Waiting;
import dev.roundtrip.runtime.Upgrade;
import dev.roundtrip.runtime.kafka.PartitionState;
import dev.roundtrip.runtime.kafka.StateTable;
import dev.roundtrip.runtime.kafka.StoredType;
import dev.roundtrip.schemas.Part;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One partition's undelivered notices, each order's in turn. */
final class Outbox {
  private static final StoredType<Waiting> NOTICE_TABLE = StoredType.of("notice", Waiting.class);
  private static final StoredType<Notice> OVERFLOW_TABLE = StoredType.of("overflow", Notice.class);

  /** An order with many parts has hundreds of large notices, which no one record could hold. */
  private static final int MAX_CHARACTERS_TOGETHER = 200_000;

  private final Upgrade upgrade;
  private final StateTable<Waiting> waiting;
  private final StateTable<Notice> overflow;

  Outbox(PartitionState partition) {
    this.upgrade = partition.upgrade();
    this.waiting = partition.table(NOTICE_TABLE);
    this.overflow = partition.table(OVERFLOW_TABLE);
  }

  void add(String orderId, Notice added) {
    List<Notice> notices = new ArrayList<>(noticesOf(orderId));
    List<String> later = new ArrayList<>(overflowOf(orderId));
    boolean full =
        notices.stream().mapToLong(each -> each.body().length()).sum() > MAX_CHARACTERS_TOGETHER;
    if (!later.isEmpty() || (full && upgrade.finished(Part.FORMAT))) {
      overflow.putAway(added.id(), added);
      later.add(added.id());
    } else {
      notices.add(added);
    }
    waiting.put(orderId, new Waiting(notices, later.isEmpty() ? null : later));
  }

  /** The order must have one. */
  Notice first(String orderId) {
    return noticesOf(orderId).get(0);
  }

  /** Says whether the order has more. */
  boolean removeFirst(String orderId) {
    List<Notice> rest = noticesOf(orderId).stream().skip(1).toList();
    List<String> later = new ArrayList<>(overflowOf(orderId));
    if (rest.isEmpty() && !later.isEmpty()) {
      String next = later.remove(0);
      rest = List.of(overflow.get(next).orElseThrow());
      overflow.delete(next);
    }
    if (rest.isEmpty()) {
      waiting.delete(orderId);
    } else {
      waiting.put(orderId, new Waiting(rest, later.isEmpty() ? null : later));
    }
    return !rest.isEmpty();
  }

  Stream<String> idsOf(String orderId) {
    return Stream.concat(noticesOf(orderId).stream().map(Notice::id), overflowOf(orderId).stream());
  }

  List<String> overflowOf(String orderId) {
    return waiting.get(orderId).map(Waiting::overflow).orElse(List.of());
  }

  private List<Notice> noticesOf(String orderId) {
    return waiting.get(orderId).map(Waiting::notices).orElse(List.of());
  }
}
