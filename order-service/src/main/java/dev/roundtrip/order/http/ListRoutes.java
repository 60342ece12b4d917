package dev.roundtrip.order.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roundtrip.api.Parameter;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.OrderList;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.order.kafka.OrderBook;
import dev.roundtrip.order.kafka.OrderWorker;
import dev.roundtrip.order.rules.OrderStory;
import dev.roundtrip.order.rules.Status;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Api;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import dev.roundtrip.runtime.kafka.Keys;
import dev.roundtrip.runtime.kafka.PartitionRouter;
import java.util.Arrays;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code GET /orders}: the newest first, or with a prefix by id. */
public final class ListRoutes {

  /** A page also ends at this many lines: a thousand of the largest orders would fill the heap. */
  private static final int MAX_PAGE_LINES = 50_000;

  private static final int ORDERS_A_SCAN = 20;

  /** An order and its place in the list. With no view, it was looked at but filtered out. */
  record Row(String place, int lines, @Nullable OrderView view) {}

  record Part(List<Row> rows) {}

  private record Query(
      Set<Status> statuses,
      Optional<Boolean> needsAttention,
      Optional<Boolean> outstanding,
      boolean awaitingBuyer,
      boolean awaitingReturn,
      Optional<String> prefix,
      String after,
      int limit) {
    boolean matches(OrderStory story) {
      return statuses.contains(story.status())
          && needsAttention.map(wanted -> wanted != story.stuckSteps().isEmpty()).orElse(true)
          && outstanding.map(wanted -> wanted != story.outstanding().isEmpty()).orElse(true)
          && (!awaitingBuyer || story.awaitsBuyer())
          && (!awaitingReturn || story.awaitsReturn())
          && story.orderId().startsWith(prefix.orElse(""));
    }

    String placeOf(OrderStory story) {
      return prefix.isPresent() ? story.orderId() : OrderBook.placeOf(story);
    }
  }

  /** Takes rows until a page is full, and then {@code spare} more. */
  private static final class Filling {
    private int rowsLeft;
    private int linesLeft = MAX_PAGE_LINES;
    private int spare;

    Filling(int limit, int spare) {
      this.rowsLeft = limit;
      this.spare = spare;
    }

    boolean takes(Row row) {
      boolean room = rowsLeft > 0 && linesLeft > 0;
      rowsLeft--;
      linesLeft -= row.lines();
      return room || spare-- > 0;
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
          Query query =
              new Query(
                  statuses(request),
                  request.flag(OrderApi.NEEDS_ATTENTION),
                  request.flag(OrderApi.OUTSTANDING),
                  awaits(request, OrderView.BUYER),
                  awaits(request, OrderApi.AWAITING_RETURN),
                  request.query(Parameter.PREFIX),
                  request.query(Parameter.AFTER).map(ListRoutes::decode).orElse(""),
                  request.count(Parameter.LIMIT));
          return router.gather(
              request,
              Part.class,
              worker -> part(worker.book(), query),
              parts -> Reply.ok(page(parts, query.limit())));
        });
  }

  /** One more than a page, to tell whether another follows. */
  private static Part part(OrderBook book, Query query) {
    int wanted = query.limit() + 1;
    Stream<OrderStory> candidates;
    if (query.needsAttention().orElse(false) || query.outstanding().orElse(false)) {
      candidates =
          book.open()
              .filter(query::matches)
              .filter(story -> Keys.ORDER.compare(query.placeOf(story), query.after()) > 0)
              .sorted(Comparator.comparing(query::placeOf, Keys.ORDER))
              .limit(wanted);
    } else {
      candidates =
          query
              .prefix()
              .map(prefix -> startingWith(book, prefix, query.after()))
              .orElseGet(() -> newest(book, query, wanted));
    }
    return new Part(
        candidates
            .map(
                story ->
                    new Row(
                        query.placeOf(story),
                        story.lines().size(),
                        query.matches(story) ? OrderViews.of(story) : null))
            .takeWhile(new Filling(query.limit(), 1)::takes)
            .toList());
  }

  private static Stream<OrderStory> newest(OrderBook book, Query query, int wanted) {
    if (query.awaitingBuyer()) {
      return book.awaitingBuyer(query.after(), wanted);
    }
    return query.awaitingReturn()
        ? book.awaitingReturn(query.after(), wanted)
        : book.newest(query.statuses(), query.after(), wanted);
  }

  /** A few at a time, so that little more is read than the page takes. */
  private static Stream<OrderStory> startingWith(OrderBook book, String prefix, String after) {
    return Stream.iterate(
            book.startingWith(prefix, after, ORDERS_A_SCAN).toList(),
            some -> !some.isEmpty(),
            some ->
                book.startingWith(prefix, some.get(some.size() - 1).orderId(), ORDERS_A_SCAN)
                    .toList())
        .flatMap(List::stream);
  }

  /**
   * Large orders, or a filter without an index, can leave a page short. The list has ended only
   * when there is no next.
   */
  private static OrderList page(List<Part> parts, int limit) {
    List<Row> rows =
        parts.stream()
            .flatMap(part -> part.rows().stream())
            .sorted(Comparator.comparing(Row::place, Keys.ORDER))
            .toList();
    List<Row> taken = rows.stream().takeWhile(new Filling(limit, 0)::takes).toList();
    return new OrderList(
        taken.stream().map(Row::view).filter(Objects::nonNull).toList(),
        rows.size() > taken.size()
            ? Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString(taken.get(taken.size() - 1).place().getBytes(UTF_8))
            : null);
  }

  private static Set<Status> statuses(Request request) {
    try {
      return request
          .query(OrderApi.STATUS)
          .map(name -> Set.of(Status.valueOf(name.toUpperCase(Locale.ROOT))))
          .orElse(Set.of(Status.values()));
    } catch (IllegalArgumentException e) {
      throw Problem.invalid("status", "must be one of " + Arrays.toString(Status.values()));
    }
  }

  private static boolean awaits(Request request, String what) {
    Optional<String> asked = request.query(OrderApi.AWAITING);
    if (asked
        .filter(it -> !it.equals(OrderView.BUYER) && !it.equals(OrderApi.AWAITING_RETURN))
        .isPresent()) {
      throw Problem.invalid("awaiting", "must be buyer or return");
    }
    return asked.equals(Optional.of(what));
  }

  private static String decode(String cursor) {
    try {
      return new String(Base64.getUrlDecoder().decode(cursor), UTF_8);
    } catch (IllegalArgumentException e) {
      throw Problem.invalid("after", "must be the next of an earlier page");
    }
  }
}
