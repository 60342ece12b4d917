package dev.roundtrip.console.orders;

import dev.roundtrip.api.orders.OrderMoney;
import dev.roundtrip.api.orders.OrderStatus;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.PaymentTerms.Mode;
import dev.roundtrip.console.words.Words;
import dev.roundtrip.runtime.http.Access;
import java.util.Locale;

/** What a person can do on an order's page, and what each does to the money. */
public enum OrderAction {
  PAID(Access.ASSIST),
  CHECK(Access.ORDER),
  CANCEL(Access.ASSIST),
  DISPATCH(Access.OPERATE);

  private final Access access;

  OrderAction(Access access) {
    this.access = access;
  }

  public Access access() {
    return access;
  }

  /** Its name in paths and sentences. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  boolean appliesTo(OrderView order, boolean capturing) {
    return switch (this) {
      case PAID -> order.paidWithoutProvider() && order.money().charged() < order.amount();
      case CHECK -> order.awaiting() != null && order.mode() == Mode.BUYER;
      case CANCEL ->
          !capturing
              && (order.status() == OrderStatus.PENDING || order.status() == OrderStatus.COMPLETED);
      case DISPATCH -> order.status() == OrderStatus.COMPLETED;
    };
  }

  /** What a person reads before saying yes. */
  public String consequence(Words words, OrderView order) {
    String key = "order." + key() + ".help";
    String particular = key + "." + situationOf(order);
    return words.say(
        words.has(particular) ? particular : key, words.money(order.amount(), order.currency()));
  }

  private static String situationOf(OrderView order) {
    OrderMoney money = order.money();
    if (order.reason() != null) {
      return "unwound";
    }
    if (money.authorised() > 0) {
      return "authorised";
    }
    if (!order.paidWithoutProvider() || order.amount() == 0) {
      return order.awaiting() == null ? "usual" : "awaited";
    }
    if (money.charged() > 0) {
      return "recorded";
    }
    return order.mode() == Mode.ON_DELIVERY ? "due" : "transfer";
  }
}
