package dev.roundtrip.console.orders;

import dev.roundtrip.api.Call;
import dev.roundtrip.api.Parameter;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.OrderList;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.base.Period;
import dev.roundtrip.base.SearchText;
import dev.roundtrip.console.remote.Fetch;
import dev.roundtrip.console.remote.Orders;
import dev.roundtrip.console.remote.Urls;
import dev.roundtrip.console.web.Input;
import dev.roundtrip.console.web.PageException;
import dev.roundtrip.console.web.Section;
import dev.roundtrip.console.web.Site;
import dev.roundtrip.console.web.Visit;
import dev.roundtrip.console.words.Words;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.schemas.Order;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Orders, newest first: all of them, or those that a search and the filters pick.
 *
 * @param asked the query, less its place in the list
 * @param exact the order whose whole id was searched for, if it is not on this page
 * @param upgrading whether the list is empty only because an upgrade keeps it from being filtered
 */
public record OrderListPage(
    Map<String, String> asked,
    String show,
    OrderList listing,
    Optional<String> exact,
    boolean upgrading) {
  /** All orders, those of one status, or those that one of the list's flags picks. */
  public static final List<String> CHOICES =
      Stream.of(
              List.of("all"), Orders.STATUSES, List.of("awaiting", "outstanding", "needsAttention"))
          .flatMap(List::stream)
          .toList();

  /** What the form has a field for. */
  public static final List<String> FIELDS = List.of("search", "warehouse", "from", "to");

  /** The filters of {@link OrderLinks}, which go to the order service as they are. */
  private static final List<Parameter> OF_FIGURES =
      List.of(
          OrderApi.UNDER_WAY,
          OrderApi.STEP,
          OrderApi.STANDING,
          OrderApi.MONEY,
          OrderApi.FAILED_SINCE);

  private static final int PAGE = 50;

  public static void addTo(Site site) {
    site.page(Section.ORDERS, OrderListPage::read);
  }

  private static Reply read(Visit visit) {
    Input input = visit.input();
    Orders orders = visit.services().orders();
    Map<String, String> asked = new LinkedHashMap<>();
    Stream.of(FIELDS.stream(), Stream.of("show"), OF_FIGURES.stream().map(Parameter::name))
        .flatMap(names -> names)
        .filter(name -> !input.text(name).isEmpty())
        .forEach(name -> asked.put(name, input.text(name)));
    String show = input.choice("show", CHOICES);
    Optional<SearchText> search = SearchText.of(input.text("search"));
    Call<OrderList> call =
        placedIn(input, showing(show))
            .where(OrderApi.SEARCH, search.isEmpty() ? null : asked.get("search"))
            .where(OrderApi.WAREHOUSE, asked.get("warehouse"))
            .where(Parameter.AFTER, input.raw("after"))
            .where(Parameter.LIMIT, PAGE);
    for (Parameter filter : OF_FIGURES) {
      call = call.where(filter, asked.get(filter.name()));
    }
    Optional<OrderList> found = orders.filtered(inZoneOf(visit, call));
    OrderList listing = found.orElse(new OrderList(List.of(), null, null));
    Optional<String> exact =
        search
            .filter(
                any -> found.isEmpty() || (listing.next() != null && input.raw("after").isEmpty()))
            .flatMap(text -> withId(text, orders))
            .filter(id -> listing.orders().stream().map(OrderView::orderId).noneMatch(id::equals));
    return visit.show("orders", new OrderListPage(asked, show, listing, exact, found.isEmpty()));
  }

  private static Call<OrderList> showing(String show) {
    return OrderApi.LIST
        .of()
        .where(OrderApi.STATUS, Orders.STATUSES.contains(show) ? show : null)
        .where(OrderApi.AWAITING, show.equals("awaiting") ? OrderView.BUYER : null)
        .where(OrderApi.OUTSTANDING, show.equals("outstanding") ? "true" : null)
        .where(OrderApi.NEEDS_ATTENTION, show.equals("needsAttention") ? "true" : null);
  }

  private static Call<OrderList> placedIn(Input input, Call<OrderList> call) {
    LocalDate from = input.day("from").orElse(null);
    LocalDate to = input.day("to").orElse(null);
    if (from != null && to != null && to.isBefore(from)) {
      throw PageException.invalid("period");
    }
    return call.where(OrderApi.FROM, from).where(OrderApi.TO, to);
  }

  /** Only if it matters, because an instance of format 1 cannot be asked with a zone. */
  private static Call<OrderList> inZoneOf(Visit visit, Call<OrderList> call) {
    boolean dated =
        Stream.of(OrderApi.FROM, OrderApi.TO, OrderApi.FAILED_SINCE)
            .anyMatch(filter -> call.query().containsKey(filter.name()));
    return call.where(OrderApi.ZONE, dated ? visit.words().zone() : null);
  }

  private static Optional<String> withId(SearchText text, Orders orders) {
    List<Fetch<OrderView>> tries = text.spellings().stream().map(orders::view).toList();
    return tries.stream()
        .flatMap(view -> view.value().stream())
        .map(OrderView::orderId)
        .findFirst();
  }

  public boolean filtered() {
    return !show.equals("all") || asked.keySet().stream().anyMatch(name -> !name.equals("show"));
  }

  /** To suggest. The order service has no list of them, and support may not read the stock's. */
  public List<String> warehouses() {
    return Stream.concat(
            Stream.of(Order.MAIN_WAREHOUSE), listing.orders().stream().map(OrderView::warehouse))
        .distinct()
        .toList();
  }

  /** Says which figure's orders these are, if a link from one led here. */
  public List<String> figure(Words words) {
    List<String> said = new ArrayList<>();
    value(OrderApi.UNDER_WAY).ifPresent(flag -> said.add(words.say("orders.underWay." + flag)));
    value(OrderApi.STEP)
        .map(step -> words.say("orders.heldUp", words.name("step", step)))
        .ifPresent(said::add);
    value(OrderApi.STANDING).ifPresent(standing -> said.add(words.name("standing", standing)));
    value(OrderApi.MONEY).ifPresent(state -> said.add(words.name("orders.money", state)));
    value(OrderApi.FAILED_SINCE)
        .map(time -> words.time(Period.startOf(time, words.zone())))
        .ifPresent(time -> said.add(words.say("orders.failedSince", time)));
    return said;
  }

  private Optional<String> value(Parameter filter) {
    return Optional.ofNullable(asked.get(filter.name()));
  }

  public String link(String toShow) {
    return linkWith("show", toShow);
  }

  public String nextLink() {
    return linkWith("after", listing.next());
  }

  private String linkWith(String name, @Nullable String value) {
    List<@Nullable Object> query = new ArrayList<>();
    asked.forEach(
        (other, itsValue) ->
            query.addAll(other.equals(name) ? List.of() : List.of(other, itsValue)));
    query.add(name);
    query.add(value);
    return Urls.of(Section.ORDERS.path(), query.toArray());
  }
}
