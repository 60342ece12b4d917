package dev.roundtrip.order.kafka;

import dev.roundtrip.order.rules.Balance;
import dev.roundtrip.order.rules.OrderStory;
import java.util.Map;
import java.util.TreeMap;

/**
 * Running totals of the money that orders have yet to bring in, in minor units by currency. Such
 * orders can be very many and rest for days, so no status call reads them.
 */
public record UnpaidTotals(
    long awaitingBuyer,
    Map<String, Long> awaited,
    Map<String, Long> authorised,
    Map<String, Long> due) {
  static final UnpaidTotals NONE = new UnpaidTotals(0, Map.of(), Map.of(), Map.of());

  /** With an order added, or with a sign of -1 taken away. */
  UnpaidTotals plus(int sign, OrderStory story) {
    String currency = story.context().currency();
    Balance balance = Balance.of(story);
    int awaiting = story.awaitsBuyer() ? sign : 0;
    return new UnpaidTotals(
        awaitingBuyer + awaiting,
        plus(awaited, currency, awaiting * story.context().amount()),
        plus(authorised, currency, sign * balance.authorised()),
        plus(due, currency, sign * balance.due()));
  }

  private static Map<String, Long> plus(Map<String, Long> money, String currency, long change) {
    if (change == 0) {
      return money;
    }
    Map<String, Long> sum = new TreeMap<>(money);
    sum.merge(currency, change, Math::addExact);
    sum.remove(currency, 0L);
    return sum;
  }
}
