package dev.roundtrip.console.stock;

import dev.roundtrip.api.stock.StockView;
import dev.roundtrip.audit.topics.Message;
import dev.roundtrip.console.kafka.KafkaReader;
import dev.roundtrip.console.web.Site;
import dev.roundtrip.runtime.http.Access;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Who counted or adjusted a SKU, and what orders did to it in between. Newest first. */
public record StockHistoryPage(StockView level, List<Change> changes) {
  public static final int MAX_SHOWN = 100;

  /**
   * One change of what is on hand.
   *
   * @param kind the event's type, or {@code orders} for all that left or came back since the last
   */
  public record Change(
      String kind, @Nullable Instant time, long units, long onHand, String by, String reason) {}

  public static void addTo(Site site, KafkaReader kafka) {
    site.page(
        "/console/stock/history",
        Access.SURVEY,
        visit -> {
          StockView level = StockPages.levelOf(visit);
          List<Message> events = kafka.stockChanges(level.warehouse(), level.sku(), MAX_SHOWN);
          return visit.show("stockHistory", new StockHistoryPage(level, changesOf(events, level)));
        });
  }

  private static List<Change> changesOf(List<Message> events, StockView now) {
    List<Change> changes = new ArrayList<>();
    for (Message message : events) {
      if (message.data().get("event") instanceof Map<?, ?> event
          && event.get("change") instanceof Long units
          && message.data().get("onHand") instanceof Long onHand) {
        addOrders(changes, onHand - units);
        changes.add(
            new Change(
                message.type(),
                message.time(),
                units,
                onHand,
                Objects.toString(event.get("by"), ""),
                Objects.toString(event.get("reason"), "")));
      }
    }
    // A count that is not yet wholly in the books would pass for the work of orders.
    if (now.notice() == null) {
      addOrders(changes, now.onHand());
    }
    Collections.reverse(changes);
    return changes;
  }

  /** Only dispatches and returns change what is on hand without an event of the SKU's own. */
  private static void addOrders(List<Change> changes, long onHand) {
    long before = changes.isEmpty() ? onHand : changes.get(changes.size() - 1).onHand();
    if (before != onHand) {
      changes.add(new Change("orders", null, onHand - before, onHand, "", ""));
    }
  }
}
