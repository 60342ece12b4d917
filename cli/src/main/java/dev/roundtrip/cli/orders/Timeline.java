package dev.roundtrip.cli.orders;

import dev.roundtrip.api.Client;
import dev.roundtrip.api.orders.EventSignal;
import dev.roundtrip.api.orders.EventView;
import dev.roundtrip.api.orders.LineItem;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.StepStanding;
import dev.roundtrip.api.orders.Why;
import dev.roundtrip.cli.Colour;
import dev.roundtrip.cli.Terminal;
import dev.roundtrip.cli.TextTable;
import dev.roundtrip.cli.Words;
import dev.roundtrip.schemas.Route;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An order's events, one a line. A line's mark comes from the event's signal and standing, so a
 * step or an event type that a shop adds reads like the others.
 */
public final class Timeline {
  private enum Mark {
    DONE("✓", Colour.GREEN),
    NOTE("·", Colour.FAINT),
    REFUSED("✗", Colour.RED),
    UNKNOWN("?", Colour.MAGENTA),
    UNDONE("↩", Colour.YELLOW),
    STUCK("!", Colour.RED);

    private final String sign;
    private final Colour colour;

    Mark(String sign, Colour colour) {
      this.sign = sign;
      this.colour = colour;
    }
  }

  private static final Set<String> REFUSALS =
      Set.of("ShippingFailed", "ChangeFailed", "CancelRefused", "ParcelCheckFailed");

  private final OrderView order;
  private final List<EventView> events;
  private final EventGlosses glosses;

  public Timeline(OrderView order, List<EventView> events) {
    this.order = order;
    this.events = events;
    this.glosses = new EventGlosses(order, events);
  }

  /** Fetches the events of an order. */
  public static Timeline of(Client orders, OrderView order) {
    return new Timeline(order, orders.call(OrderApi.EVENTS.of(order.orderId())).events());
  }

  List<EventView> events() {
    return events;
  }

  public void print(PrintWriter out) {
    out.println(
        "  "
            + Colour.BOLD.paint(order.orderId() + "  " + order.status())
            + Terminal.safe("  " + OrderText.money(order) + "  " + contents()));
    TextTable table = new TextTable().indent(4).alignRight(0);
    Instant start = order.placedAt();
    Set<String> done = new HashSet<>();
    for (EventView event : events) {
      String series = event.id().substring(0, event.id().lastIndexOf('/'));
      Mark mark = event.part() == null ? markOf(event, done.contains(series)) : markOfPart(event);
      if (mark == Mark.DONE || mark == Mark.UNKNOWN || event.standing() == StepStanding.DONE) {
        done.add(series);
      }
      table.colouredRow(
          mark.colour,
          Words.span(Duration.between(start, event.time())),
          mark.sign + " " + event.step(),
          event.type(),
          detail(event, mark));
    }
    table.print(out);
    OrderText.openMatters(order)
        .forEach(matter -> out.println("    " + OrderText.colour(order).paint("Now " + matter)));
  }

  private Mark markOf(EventView event, boolean tookEffect) {
    EventSignal signal = event.signal();
    return switch (event.standing()) {
      case STUCK -> Mark.STUCK;
      case IN_DOUBT -> Mark.UNKNOWN;
      case UNDOING -> signal == EventSignal.GAVE_UP ? Mark.UNDONE : Mark.NOTE;
      case WORKING, AWAITING, DONE ->
          signal == EventSignal.DONE || isOrders(event) ? Mark.DONE : Mark.NOTE;
      case CLOSED -> {
        if (isOrders(event)) {
          yield Mark.NOTE;
        }
        yield tookEffect ? Mark.UNDONE : Mark.REFUSED;
      }
    };
  }

  /** A part's events are all notes to the other steps, so their signal says nothing. */
  private static Mark markOfPart(EventView event) {
    return switch (event.standing()) {
      case STUCK -> Mark.STUCK;
      case IN_DOUBT -> Mark.UNKNOWN;
      case WORKING, AWAITING, UNDOING -> Mark.NOTE;
      case DONE, CLOSED -> {
        if (REFUSALS.contains(event.type())) {
          yield Mark.REFUSED;
        }
        yield event.standing() == StepStanding.CLOSED ? Mark.UNDONE : Mark.DONE;
      }
    };
  }

  private static boolean isOrders(EventView event) {
    return event.step().equals(Route.ORDER);
  }

  private String detail(EventView event, Mark mark) {
    boolean firstCause =
        event.signal() == EventSignal.GAVE_UP
            && (mark == Mark.REFUSED
                || mark == Mark.UNKNOWN
                || order.why().key() == Why.Key.HOLD_EXPIRED)
            && event.step().equals(order.failedStep());
    String by = event.by();
    return Stream.of(
            event.part() == null ? "" : "[" + event.part() + "]",
            firstCause && (mark != Mark.UNKNOWN || order.why().key() == Why.Key.NOT_PAID)
                ? order.why().inEnglish()
                : glosses.of(event),
            mark == Mark.UNKNOWN ? doubt(event) : "",
            mark == Mark.STUCK ? Standings.describe(StepStanding.STUCK) : "",
            Words.aside(event.trouble()).strip(),
            by == null || event.sequence() == 1 ? "" : "by " + by,
            Words.aside(event.note()).strip())
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining(" "));
  }

  /** A buyer can pay, and an authorisation be captured, until the provider has barred it. */
  private String doubt(EventView event) {
    boolean open =
        event.step().equals(Route.PAYMENT)
            && events.stream()
                .anyMatch(each -> Set.of("PaymentAwaited", "Authorised").contains(each.type()));
    return open ? "barring the payment" : "no final answer: it may have taken effect";
  }

  private String contents() {
    List<LineItem> lines = order.lines();
    return lines.size() > 3
        ? Words.count(lines.size(), "line") + ", " + Words.count(order.units(), "unit")
        : lines.stream()
            .map(line -> line.sku() + " × " + line.quantity())
            .collect(Collectors.joining(", "));
  }
}
