package dev.roundtrip.console.warehouse;

import dev.roundtrip.api.Call;
import dev.roundtrip.api.Parameter;
import dev.roundtrip.api.orders.ChangeStatus;
import dev.roundtrip.api.orders.ChangeView;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.OrderList;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.ParcelView;
import dev.roundtrip.api.orders.Units;
import dev.roundtrip.api.stock.StockTotals;
import dev.roundtrip.console.orders.Whereabouts;
import dev.roundtrip.console.remote.Fetch;
import dev.roundtrip.console.remote.Urls;
import dev.roundtrip.console.stock.StockPages;
import dev.roundtrip.console.web.PageException;
import dev.roundtrip.console.web.Section;
import dev.roundtrip.console.web.Site;
import dev.roundtrip.console.web.Visit;
import dev.roundtrip.runtime.http.Reply;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One warehouse's work: what is to leave, or what is to come back. It reads only the orders that
 * have such work. It does not refresh itself, so a dispatch names the revision that was packed
 * from.
 */
public record WarehousePage(
    String warehouse,
    List<String> warehouses,
    String show,
    List<Work> work,
    @Nullable String next,
    boolean cutShort) {
  public static final List<String> CHOICES = List.of("send", "receive");

  private static final int PAGE = 100;

  /** What one order needs of this warehouse. */
  public record Work(
      OrderView order, List<Units> unpacked, List<ParcelView> parcels, List<ChangeView> returns) {}

  public static void addTo(Site site) {
    site.page(Section.WAREHOUSE, WarehousePage::read);
  }

  private static Reply read(Visit visit) {
    String warehouse = StockPages.warehouseIn(visit.input());
    String show = visit.input().choice("show", CHOICES);
    boolean sending = show.equals("send");
    Fetch<StockTotals> stock = visit.services().inventory().totals();
    Call<OrderList> page =
        OrderApi.LIST
            .of()
            .where(OrderApi.WAREHOUSE, warehouse)
            .where(
                OrderApi.AWAITING, sending ? OrderApi.AWAITING_DISPATCH : OrderApi.AWAITING_RETURN)
            .where(Parameter.AFTER, visit.input().raw("after"))
            .where(Parameter.LIMIT, PAGE);
    OrderList listing =
        visit
            .services()
            .orders()
            .filtered(page)
            .orElseThrow(() -> new PageException(409, "warehouse.upgrading"));
    List<String> warehouses =
        Stream.concat(
                stock.value().stream()
                    .flatMap(totals -> totals.warehouses().stream())
                    .map(StockTotals.Warehouse::warehouse),
                Stream.of(warehouse))
            .distinct()
            .toList();
    List<Work> work =
        listing.orders().stream()
            .map(order -> sending ? toSend(order, warehouse) : toReceive(order, warehouse))
            .toList();
    return visit.show(
        "warehouse",
        new WarehousePage(
            warehouse, warehouses, show, work, listing.next(), listing.wasCutShort()));
  }

  private static Work toSend(OrderView order, String warehouse) {
    return new Work(
        order,
        Whereabouts.in(warehouse, new Whereabouts(order).unpacked()),
        order.parcels().stream()
            .filter(parcel -> Whereabouts.isHere(parcel) && parcel.warehouse().equals(warehouse))
            .toList(),
        List.of());
  }

  private static Work toReceive(OrderView order, String warehouse) {
    Whereabouts goods = new Whereabouts(order);
    return new Work(
        order,
        List.of(),
        List.of(),
        order.changes().stream()
            .filter(change -> change.status() == ChangeStatus.ANNOUNCED)
            .filter(change -> !Whereabouts.in(warehouse, goods.located(change.lines())).isEmpty())
            .toList());
  }

  public String link(String toShow, @Nullable String after) {
    return Urls.of(
        Section.WAREHOUSE.path(), "warehouse", warehouse, "show", toShow, "after", after);
  }
}
