package dev.roundtrip.cli.orders;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.cli.Client;
import dev.roundtrip.cli.Colour;
import dev.roundtrip.cli.Terminal;
import dev.roundtrip.cli.TextTable;
import dev.roundtrip.cli.Words;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Standing;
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
  private final JsonNode events;

  public Timeline(OrderView order, JsonNode events) {
    this.order = order;
    this.events = events;
  }

  /** Fetches the events of an order. */
  public static Timeline of(Client orders, OrderView order) {
    return new Timeline(
        order, orders.get(Client.path("/orders/%s/events", order.id())).path("events"));
  }

  JsonNode events() {
    return events;
  }

  public void print(PrintWriter out) {
    out.println(
        "  "
            + Colour.BOLD.paint(order.id() + "  " + order.status())
            + Terminal.safe("  " + order.money() + "  " + contents()));
    TextTable table = new TextTable().indent(4).alignRight(0);
    Instant start = Instant.parse(order.text("placedAt"));
    Set<String> done = new HashSet<>();
    for (JsonNode event : events) {
      String step = event.path("step").asText();
      Mark mark = markOf(event, done.contains(step));
      if (mark == Mark.DONE || mark == Mark.UNKNOWN) {
        done.add(step);
      }
      table.colouredRow(
          mark.colour,
          Words.span(Duration.between(start, Instant.parse(event.path("time").asText()))),
          mark.sign + " " + step,
          event.path("type").asText(),
          detail(event, mark));
    }
    table.print(out);
    order
        .openMatters()
        .forEach(matter -> out.println("    " + order.colour().paint("Now " + matter)));
  }

  private Mark markOf(JsonNode event, boolean tookEffect) {
    String signal = event.path("signal").asText();
    return switch (Standing.valueOf(event.path("standing").asText())) {
      case STUCK -> Mark.STUCK;
      case IN_DOUBT -> Mark.UNKNOWN;
      case UNDOING -> signal.equals("GAVE_UP") ? Mark.UNDONE : Mark.NOTE;
      case WORKING, DONE -> signal.equals("DONE") || isOrders(event) ? Mark.DONE : Mark.NOTE;
      case CLOSED -> {
        if (isOrders(event)) {
          yield Mark.NOTE;
        }
        yield tookEffect ? Mark.UNDONE : Mark.REFUSED;
      }
    };
  }

  private static boolean isOrders(JsonNode event) {
    return event.path("step").asText().equals(Route.ORDER);
  }

  private String detail(JsonNode event, Mark mark) {
    boolean firstCause =
        event.path("signal").asText().equals("GAVE_UP")
            && (mark == Mark.REFUSED
                || mark == Mark.UNKNOWN
                || order.text("reason").equals(Failure.HOLD_EXPIRED))
            && event.path("step").asText().equals(order.text("failedStep"));
    String by = event.path("by").asText();
    return Stream.of(
            firstCause && mark != Mark.UNKNOWN
                ? order.text("message")
                : gloss(event.path("type").asText()),
            mark == Mark.UNKNOWN ? "no final answer: it may have taken effect" : "",
            mark == Mark.STUCK ? Standings.describe(Standing.STUCK) : "",
            Words.aside(event.path("trouble").asText()).strip(),
            by.isEmpty() || event.path("sequence").asInt() == 1 ? "" : "by " + by,
            Words.aside(event.path("note").asText()).strip())
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining(" "));
  }

  private String gloss(String type) {
    return switch (type) {
      case "Reserved" -> "stock held";
      case "Released" -> "stock back on sale";
      case "Confirmed" -> "stock set aside for the parcel";
      case "Charged" -> order.money() + " taken";
      case "LateChargeFound" -> order.money() + " was taken after all";
      case "ChargeAbandoned" -> "nothing was taken";
      case "Refunded" -> order.money() + " returned";
      case "ShipmentArranged" -> "label bought, tracking code " + order.text("trackingCode");
      case "ShipmentCancelled" -> "label voided";
      default -> "";
    };
  }

  private String contents() {
    List<Line> lines = order.lines();
    return lines.size() > 3
        ? Words.count(lines.size(), "line") + ", " + Words.count(order.units(), "unit")
        : lines.stream()
            .map(line -> line.sku() + " × " + line.quantity())
            .collect(Collectors.joining(", "));
  }
}
