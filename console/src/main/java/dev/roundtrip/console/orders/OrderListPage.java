package dev.roundtrip.console.orders;

import dev.roundtrip.api.Parameter;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.OrderList;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.console.remote.Orders;
import dev.roundtrip.console.remote.Urls;
import dev.roundtrip.console.web.Section;
import dev.roundtrip.console.web.Site;
import java.util.List;
import java.util.stream.Stream;

/** Orders, newest first, or those whose id starts with what was typed. */
public record OrderListPage(String search, String show, OrderList listing) {
  /** All orders, those of one status, or those that one of the list's flags picks. */
  public static final List<String> CHOICES =
      Stream.of(
              List.of("all"), Orders.STATUSES, List.of("awaiting", "outstanding", "needsAttention"))
          .flatMap(List::stream)
          .toList();

  private static final int PAGE = 50;

  public static void addTo(Site site) {
    site.page(
        Section.ORDERS,
        visit -> {
          String search = visit.input().text("search");
          String show = visit.input().choice("show", CHOICES);
          OrderList listing =
              visit
                  .services()
                  .orders()
                  .fetch(
                      OrderApi.LIST
                          .of()
                          .where(Parameter.PREFIX, search)
                          .where(OrderApi.STATUS, Orders.STATUSES.contains(show) ? show : null)
                          .where(
                              OrderApi.AWAITING, show.equals("awaiting") ? OrderView.BUYER : null)
                          .where(OrderApi.OUTSTANDING, show.equals("outstanding") ? "true" : null)
                          .where(
                              OrderApi.NEEDS_ATTENTION,
                              show.equals("needsAttention") ? "true" : null)
                          .where(Parameter.AFTER, visit.input().raw("after"))
                          .where(Parameter.LIMIT, PAGE))
                  .get();
          return visit.show("orders", new OrderListPage(search, show, listing));
        });
  }

  public boolean filtered() {
    return !search.isEmpty() || !show.equals("all");
  }

  public String link(String toShow) {
    return Urls.of(Section.ORDERS.path(), "search", search, "show", toShow);
  }

  public String nextLink() {
    return Urls.of(Section.ORDERS.path(), "search", search, "show", show, "after", listing.next());
  }
}
