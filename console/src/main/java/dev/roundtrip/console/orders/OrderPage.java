package dev.roundtrip.console.orders;

import dev.roundtrip.api.orders.EventView;
import dev.roundtrip.api.orders.OrderEvents;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.Units;
import dev.roundtrip.api.steps.StepProgress;
import dev.roundtrip.base.Json;
import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.console.remote.Fetch;
import dev.roundtrip.console.remote.Services;
import dev.roundtrip.console.remote.Urls;
import dev.roundtrip.console.web.PageException;
import dev.roundtrip.console.web.Site;
import dev.roundtrip.console.web.Visit;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.schemas.Route;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One order: why it stands where it does, and how it got there. */
public record OrderPage(OrderView order, List<EventView> events, Optional<Deadline> deadline) {
  public static final int MAX_LINES_SHOWN = 100;

  /** When a step next acts without an answer. */
  public record Deadline(String step, Instant time) {}

  public static void addTo(Site site) {
    site.page(
        "/console/order",
        Access.FIND,
        visit -> visit.show("order", read(visit.services(), visit.input().id("id"))));
  }

  public static String link(String orderId) {
    return Urls.of("/console/order", "id", orderId);
  }

  /** The order, or else the page that says there is none. */
  public static OrderView find(Services services, String orderId) {
    return services
        .orders()
        .view(orderId)
        .find()
        .orElseThrow(() -> new PageException(404, "order.unknown"));
  }

  private static OrderPage read(Services services, String orderId) {
    OrderView order = find(services, orderId);
    Fetch<OrderEvents> timeline = services.orders().timeline(orderId);
    Map<String, Fetch<StepProgress>> busy =
        Stream.concat(Stream.ofNullable(order.waitingOn()), order.outstanding().stream())
            .filter(step -> !step.equals(Route.INVENTORY))
            .distinct()
            .collect(Collectors.toMap(step -> step, step -> services.step(step).order(orderId)));
    List<Deadline> deadlines = new ArrayList<>();
    Optional.ofNullable(order.holdExpiresAt())
        .ifPresent(time -> deadlines.add(new Deadline(Route.INVENTORY, time)));
    Optional.ofNullable(order.payBy())
        .ifPresent(time -> deadlines.add(new Deadline(Route.PAYMENT, time)));
    busy.forEach(
        (step, work) ->
            work.value()
                .map(StepProgress::deadline)
                .filter(SteadyClock.now()::isBefore)
                .ifPresent(time -> deadlines.add(new Deadline(step, time))));
    return new OrderPage(
        order,
        timeline.get().events(),
        deadlines.stream().min(Comparator.comparing(Deadline::time)));
  }

  /** Whether the payment is being captured, during which the order cannot be cancelled. */
  public boolean capturing() {
    return order.reason() == null
        && order.money().authorised() > 0
        && events.stream().anyMatch(event -> event.type().equals("CaptureRequested"));
  }

  /** What this visitor can do with the order as a whole. */
  public List<Offer> offers(Visit visit) {
    return Offer.to(visit, order, OrderAction.Subject.ORDER, "").stream()
        .filter(offer -> offer.action() != OrderAction.CANCEL || !capturing())
        .toList();
  }

  /** Its unpacked goods, by warehouse. */
  public Map<String, List<Units>> unpacked() {
    return new Whereabouts(order)
        .unpacked().stream()
            .collect(Collectors.groupingBy(Units::warehouse, TreeMap::new, Collectors.toList()));
  }

  public Lanes lanes() {
    return Lanes.of(order, events);
  }

  public String rawEvents() {
    return Json.MAPPER.valueToTree(events).toPrettyString();
  }
}
