package dev.roundtrip.order.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roundtrip.api.Parameter;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.OrderList;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.base.Formats;
import dev.roundtrip.order.kafka.OrderSearch;
import dev.roundtrip.order.kafka.OrderWorker;
import dev.roundtrip.order.rules.OrderQuery;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Api;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import dev.roundtrip.runtime.kafka.Keys;
import dev.roundtrip.runtime.kafka.PartitionRouter;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** {@code GET /orders}: the newest first, or with a prefix by id. */
public final class ListRoutes {

  /** A page also ends at this many lines: a thousand of the largest orders would fill the heap. */
  private static final int MAX_PAGE_LINES = 50_000;

  /** Format 1 knows only these, and passes over any other. */
  private static final Set<Parameter> OF_FORMAT_ONE =
      Set.of(
          OrderApi.STATUS,
          OrderApi.NEEDS_ATTENTION,
          OrderApi.OUTSTANDING,
          Parameter.PREFIX,
          Parameter.LIMIT,
          Parameter.AFTER);

  /** An order and its place in the list. With no view, it only says how far a search has come. */
  record Row(String place, int lines, @Nullable OrderView view) {}

  /** Format 1 does not name its format. */
  record Part(List<Row> rows, @Nullable Integer format) {}

  /** Takes rows until a page is full. */
  private static final class Filling {
    private int rowsLeft;
    private int linesLeft = MAX_PAGE_LINES;

    Filling(int limit) {
      this.rowsLeft = limit;
    }

    boolean takes(Row row) {
      boolean room = rowsLeft > 0 && linesLeft > 0;
      rowsLeft--;
      linesLeft -= row.lines();
      return room;
    }
  }

  private final PartitionRouter<OrderWorker> router;

  public ListRoutes(PartitionRouter<OrderWorker> router) {
    this.router = router;
  }

  public void addTo(Api api) {
    api.serve(
        OrderApi.LIST,
        Access.FIND,
        request -> {
          OrderQuery query = ListForm.read(request);
          String after = request.query(Parameter.AFTER).map(ListRoutes::decode).orElse("");
          int limit = request.count(Parameter.LIMIT);
          return router.gather(
              request,
              Part.class,
              worker -> part(worker, query, after, limit),
              parts -> {
                if (parts.stream().anyMatch(part -> part.format() == null)) {
                  refuseNewerFilters(request);
                }
                return Reply.ok(page(parts, limit));
              });
        });
  }

  /** One more than a page, to tell whether another follows. */
  private static Part part(OrderWorker worker, OrderQuery query, String after, int limit) {
    List<Row> rows = new ArrayList<>();
    Filling filling = new Filling(limit);
    Predicate<Row> add = row -> rows.add(row) && filling.takes(row);
    Optional<String> cutShortAt =
        worker.search(
            query,
            after,
            story ->
                add.test(
                    new Row(
                        OrderSearch.placeOf(story, query),
                        story.lines().size(),
                        OrderViews.of(story))));
    // Empty rows fill the page, so that it ends here whatever the other partitions have found.
    boolean room = cutShortAt.isPresent();
    while (room) {
      room = add.test(new Row(cutShortAt.orElseThrow(), 0, null));
    }
    return new Part(rows, Formats.CURRENT);
  }

  /** Large orders, or a search that was cut short, can leave a page short. */
  private static OrderList page(List<Part> parts, int limit) {
    List<Row> rows =
        parts.stream()
            .flatMap(part -> part.rows().stream())
            .sorted(Comparator.comparing(Row::place, Keys.ORDER))
            .toList();
    List<Row> taken = rows.stream().takeWhile(new Filling(limit)::takes).toList();
    List<OrderView> orders = taken.stream().map(Row::view).filter(Objects::nonNull).toList();
    if (rows.size() == taken.size()) {
      return new OrderList(orders, null, null);
    }
    String last = taken.get(taken.size() - 1).place();
    return new OrderList(
        orders,
        Base64.getUrlEncoder().withoutPadding().encodeToString(last.getBytes(UTF_8)),
        orders.size() < taken.size() ? Boolean.TRUE : null);
  }

  private static void refuseNewerFilters(Request request) {
    for (Parameter filter : OrderApi.LIST.parameters()) {
      if (!OF_FORMAT_ONE.contains(filter) && request.query(filter).isPresent()) {
        throw new Problem(
            409,
            "An instance of the last release has some of the orders, and cannot filter by %s. Ask again once it has been replaced, or use prefix."
                .formatted(filter.name()),
            filter.name());
      }
    }
  }

  private static String decode(String cursor) {
    try {
      return new String(Base64.getUrlDecoder().decode(cursor), UTF_8);
    } catch (IllegalArgumentException e) {
      throw Problem.invalid("after", "must be the next of an earlier page");
    }
  }
}
