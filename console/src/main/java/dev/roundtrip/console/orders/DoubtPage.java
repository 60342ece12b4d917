package dev.roundtrip.console.orders;

import dev.roundtrip.api.Parameter;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.OrderList;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.steps.UnansweredOrders;
import dev.roundtrip.console.remote.Fetch;
import dev.roundtrip.console.remote.Orders;
import dev.roundtrip.console.web.Site;
import dev.roundtrip.console.web.Visit;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.schemas.Route;
import java.util.List;

/**
 * The orders that may have been charged, in two lists. Until a charge's deadline only payment knows
 * of the silence, and from then on the order service does.
 *
 * @param waiting the orders that {@code unanswered} names
 */
public record DoubtPage(
    Fetch<UnansweredOrders> unanswered, List<OrderView> waiting, OrderList givenUp) {
  private static final int PAGE = 50;

  public static void addTo(Site site) {
    site.page(OrderLinks.IN_DOUBT, Access.INSPECT, DoubtPage::read);
  }

  private static Reply read(Visit visit) {
    Orders orders = visit.services().orders();
    Fetch<UnansweredOrders> unanswered =
        visit.services().step(Route.PAYMENT).unanswered(visit.input().raw("afterId"), PAGE);
    Fetch<OrderList> givenUp =
        orders.fetch(
            OrderApi.LIST
                .of()
                .where(OrderApi.MONEY, "IN_DOUBT")
                .where(Parameter.AFTER, visit.input().raw("after"))
                .where(Parameter.LIMIT, PAGE));
    List<Fetch<OrderView>> views =
        unanswered.value().stream().flatMap(ids -> ids.items().stream()).map(orders::view).toList();
    // Both services name an order that has been cancelled, until payment has heard of it.
    List<String> listed = givenUp.get().orders().stream().map(OrderView::orderId).toList();
    List<OrderView> waiting =
        views.stream().map(Fetch::get).filter(view -> !listed.contains(view.orderId())).toList();
    return visit.show("doubt", new DoubtPage(unanswered, waiting, givenUp.get()));
  }

  /** Not while either list may have more to show. */
  public boolean isEmpty() {
    return unanswered.ok()
        && waiting.isEmpty()
        && givenUp.orders().isEmpty()
        && givenUp.next() == null;
  }
}
