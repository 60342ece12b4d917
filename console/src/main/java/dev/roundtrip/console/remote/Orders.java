package dev.roundtrip.console.remote;

import dev.roundtrip.api.Call;
import dev.roundtrip.api.Parameter;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.OrderEvents;
import dev.roundtrip.api.orders.OrderHistory;
import dev.roundtrip.api.orders.OrderList;
import dev.roundtrip.api.orders.OrderOverview;
import dev.roundtrip.api.orders.OrderView;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The order service. */
public final class Orders {
  /** In the order in which pages list them. */
  public static final List<String> STATUSES =
      List.of("PENDING", "COMPLETED", "DISPATCHED", "COMPENSATING", "FAILED", "CANCELLED");

  /** Long enough for a provider that is well. */
  private static final Duration WAIT = Duration.ofSeconds(3);

  private final Remote remote;

  Orders(Remote remote) {
    this.remote = remote;
  }

  public <A> Fetch<A> fetch(Call<A> call) {
    return remote.fetch(call);
  }

  /** Empty while an instance of the last release has some of the orders, and lacks a filter. */
  public Optional<OrderList> filtered(Call<OrderList> call) {
    return fetch(call).unless(409);
  }

  /** Waits a moment for its work too, so that the next page shows the outcome. */
  public void command(Call<?> call) {
    remote.waiting(WAIT).change(call);
  }

  public Fetch<OrderView> view(String orderId) {
    return fetch(OrderApi.READ.of(orderId));
  }

  public Fetch<OrderEvents> timeline(String orderId) {
    return fetch(OrderApi.EVENTS.of(orderId));
  }

  public Fetch<OrderList> needingAttention(String after, int limit) {
    return fetch(
        OrderApi.LIST
            .of()
            .where(OrderApi.NEEDS_ATTENTION, true)
            .where(Parameter.AFTER, after)
            .where(Parameter.LIMIT, limit));
  }

  public Fetch<OrderOverview> glance() {
    return fetch(OrderApi.OVERVIEW.of());
  }

  public Fetch<OrderHistory> history(Duration span) {
    return fetch(OrderApi.HISTORY.of().where(OrderApi.MINUTES, span.toMinutes()));
  }
}
