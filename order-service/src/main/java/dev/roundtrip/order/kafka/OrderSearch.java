package dev.roundtrip.order.kafka;

import dev.roundtrip.base.SearchText;
import dev.roundtrip.order.rules.IndexProbe;
import dev.roundtrip.order.rules.OrderQuery;
import dev.roundtrip.order.rules.OrderStory;
import dev.roundtrip.runtime.kafka.Keys;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds one partition's part of a page. It takes candidates from the narrowest table that has them
 * all, and the query decides on each. It runs on the partition's thread, so its work is bounded.
 */
public final class OrderSearch {
  /** A long order counts as several. */
  static final int MAX_ORDERS_READ = 3000;

  /** About one and a half million orders. */
  private static final int MAX_INDEX_PAGES = 24_000;

  /** Up to this many orders of a customer are read and sorted. More are met along the list. */
  private static final int FEW_ORDERS = 1000;

  private static final int PLACES_A_SCAN = 128;
  private static final int ORDERS_A_SCAN = 20;

  private final OrderBook book;
  private final CustomerLinks links;
  private final String indexedThrough;
  private final OrderQuery query;
  private final Predicate<OrderStory> page;
  private final Map<String, Set<String>> ordersByCustomer = new HashMap<>();
  private long ordersRead;
  private int indexPages;
  private @Nullable String cutShortAt;

  OrderSearch(
      OrderBook book,
      CustomerLinks links,
      String indexedThrough,
      OrderQuery query,
      Predicate<OrderStory> page) {
    this.book = book;
    this.links = links;
    this.indexedThrough = indexedThrough;
    this.query = query;
    this.page = page;
  }

  /** Where an order stands in the query's list: with a prefix by id, and else the newest first. */
  public static String placeOf(OrderStory story, OrderQuery query) {
    return query.prefix().isPresent() ? story.orderId() : OrderBook.placeOf(story);
  }

  /** Gives the place that it had reached, if a bound stopped it. */
  Optional<String> fillFrom(String after) {
    if (query.work().onlyOpen()) {
      offerSorted(book.open(), after);
    } else if (query.customer().filter(this::hasFew).isPresent()) {
      offerSorted(ordersOf(query.customer().get()).stream().map(book::get), after);
    } else if (query.prefix().isPresent()) {
      offerAll(startingWith(query.prefix().get(), after));
    } else {
      walk(after);
    }
    return Optional.ofNullable(cutShortAt);
  }

  private void offerSorted(Stream<OrderStory> candidates, String after) {
    offerAll(
        candidates
            .filter(this::matches)
            .map(story -> Map.entry(placeOf(story, query), story.orderId()))
            .filter(placed -> Keys.ORDER.compare(placed.getKey(), after) > 0)
            .sorted(Map.Entry.comparingByKey(Keys.ORDER))
            .map(placed -> book.get(placed.getValue())));
  }

  /** A few at a time, so that little more is read than the page takes. */
  private Stream<OrderStory> startingWith(String prefix, String after) {
    return Stream.iterate(
            book.startingWith(prefix, after, ORDERS_A_SCAN).toList(),
            some -> !some.isEmpty(),
            some ->
                book.startingWith(prefix, some.get(some.size() - 1).orderId(), ORDERS_A_SCAN)
                    .toList())
        .flatMap(List::stream);
  }

  private void walk(String after) {
    List<String> customers = query.text().map(SearchText::spellings).orElse(List.of());
    boolean fewEach = customers.stream().allMatch(this::hasFew);
    // No table has the orders that are under way, and the index knows no customer.
    NavigableSet<String> unlisted =
        Stream.concat(
                book.open(),
                customers.stream()
                    .filter(customer -> fewEach)
                    .flatMap(customer -> ordersOf(customer).stream())
                    .map(book::get))
            .filter(this::matches)
            .map(OrderBook::placeOf)
            .collect(Collectors.toCollection(() -> new TreeSet<>(Keys.ORDER)));
    IndexProbe probe =
        fewEach && (query.text().isPresent() || query.warehouse().isPresent())
            ? new IndexProbe(query)
            : null;
    Instant from = query.placed().from();
    Instant to = query.placed().to();
    String end = from == null ? Stretch.END : OrderBook.placeAfterAllAt(from);
    String at = to == null ? after : last(after, OrderBook.placeAfterAllAt(to.plusMillis(1)));
    while (Keys.ORDER.compare(at, end) < 0) {
      Stretch next = stretchAfter(at, probe);
      String through = first(next.through(), end);
      NavigableSet<String> places = new TreeSet<>(unlisted.subSet(at, false, through, true));
      places.addAll(next.places());
      indexPages += next.indexPages();
      if (!offerAll(places.subSet(at, false, through, true).stream().map(book::at))
          || (!through.equals(end) && !mayGoOnFrom(through))) {
        return;
      }
      at = through;
    }
  }

  private Stretch stretchAfter(String place, @Nullable IndexProbe probe) {
    if (query.awaiting().equals(Optional.of(OrderQuery.Awaiting.RETURN))) {
      return book.returning(place, PLACES_A_SCAN);
    }
    if (probe == null || Keys.ORDER.compare(place, indexedThrough) >= 0) {
      return book.resting(query.statuses(), place, PLACES_A_SCAN);
    }
    Stretch found = book.index().after(place, probe);
    return new Stretch(found.places(), first(found.through(), indexedThrough), found.indexPages());
  }

  /** Says whether the search goes on after them. */
  private boolean offerAll(Stream<OrderStory> candidates) {
    return candidates.allMatch(
        story -> {
          if (matches(story)) {
            return page.test(story);
          }
          ordersRead += OrderBook.weightOf(story);
          return mayGoOnFrom(placeOf(story, query));
        });
  }

  private boolean mayGoOnFrom(String place) {
    if (ordersRead >= MAX_ORDERS_READ || indexPages >= MAX_INDEX_PAGES) {
      cutShortAt = place;
    }
    return cutShortAt == null;
  }

  private boolean matches(OrderStory story) {
    // Format 1 left an erased order's link, which the sweep may not have reached.
    return query.matches(story, customer -> owns(customer, story.orderId()) && !story.everErased());
  }

  private boolean owns(String customer, String orderId) {
    return hasFew(customer)
        ? ordersOf(customer).contains(orderId)
        : links.has(links.between(customer, orderId));
  }

  private boolean hasFew(String customer) {
    return ordersOf(customer).size() <= FEW_ORDERS;
  }

  /** All of them only if the customer {@link #hasFew has few}. */
  private Set<String> ordersOf(String customer) {
    return ordersByCustomer.computeIfAbsent(
        customer,
        unknown ->
            links.of(customer, FEW_ORDERS + 1).stream()
                .map(CustomerLinks.Link::orderId)
                .collect(Collectors.toSet()));
  }

  private static String first(String place, String other) {
    return Collections.min(List.of(place, other), Keys.ORDER);
  }

  private static String last(String place, String other) {
    return Collections.max(List.of(place, other), Keys.ORDER);
  }
}
