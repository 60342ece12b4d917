package dev.roundtrip.cli.orders;

import static java.util.Objects.requireNonNullElse;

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

  private final OrderView order;
  private final List<EventView> events;

  public Timeline(OrderView order, List<EventView> events) {
    this.order = order;
    this.events = events;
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
      String step = event.step();
      Mark mark = markOf(event, done.contains(step));
      if (mark == Mark.DONE || mark == Mark.UNKNOWN) {
        done.add(step);
      }
      table.colouredRow(
          mark.colour,
          Words.span(Duration.between(start, event.time())),
          mark.sign + " " + step,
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
            firstCause && (mark != Mark.UNKNOWN || order.why().key() == Why.Key.NOT_PAID)
                ? order.why().inEnglish()
                : gloss(event.type()),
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

  private String gloss(String type) {
    return switch (type) {
      case "Reserved" -> "stock held";
      case "Released" -> "stock back on sale";
      case "Confirmed" -> "stock set aside for the parcel";
      case "PaymentAwaited" -> "the buyer has yet to pay";
      case "Authorised" -> OrderText.money(order) + " authorised, not yet taken";
      case "AuthorisationReleased" -> "nothing was taken, so nothing is refunded";
      case "PaymentDue" -> OrderText.money(order) + " due on delivery";
      case "NoLongerDue" -> "nothing is due any more";
      case "Charged" ->
          OrderText.money(order) + (order.paidWithoutProvider() ? " received" : " taken");
      case "LateChargeFound" ->
          OrderText.charge(order)
              + (order.paidWithoutProvider() ? " received, and owed back" : " was taken after all");
      case "ChargeAbandoned" -> "nothing was taken";
      case "Refunded" -> OrderText.charge(order) + " returned";
      case "ShipmentArranged" ->
          "label bought, tracking code " + requireNonNullElse(order.trackingCode(), "");
      case "ShipmentCancelled" -> "label voided";
      default -> "";
    };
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
