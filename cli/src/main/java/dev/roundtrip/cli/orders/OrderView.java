package dev.roundtrip.cli.orders;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.cli.Client;
import dev.roundtrip.cli.Colour;
import dev.roundtrip.cli.Words;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Standing;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** An order as the order service gives it. Steps and reasons are open sets, so they stay text. */
public record OrderView(JsonNode json) {
  /** Every order that matches a query such as {@code status=FAILED}, fetched page by page. */
  public static Stream<OrderView> list(Client orders, String query, int pageSize) {
    return orders.pages("/orders?limit=" + pageSize + "&" + query, "orders").map(OrderView::new);
  }

  public String id() {
    return text("orderId");
  }

  public String status() {
    return text("status");
  }

  public long amount() {
    return json.path("amount").asLong();
  }

  public String currency() {
    return text("currency");
  }

  public String money() {
    return Words.money(amount(), currency());
  }

  public List<Line> lines() {
    return json.path("lines")
        .valueStream()
        .map(
            line ->
                new Line(
                    line.path("sku").asText(),
                    line.path("quantity").asLong(),
                    line.path("goods").asBoolean(true)))
        .toList();
  }

  long units() {
    return lines().stream().mapToLong(Line::quantity).sum();
  }

  public boolean ended() {
    return !status().equals("PENDING") && !status().equals("COMPENSATING");
  }

  public boolean succeeded() {
    return status().equals("COMPLETED") || status().equals("DISPATCHED");
  }

  public boolean needsAttention() {
    return json.path("needsAttention").asBoolean();
  }

  public boolean outstanding() {
    return !json.path("outstanding").isEmpty();
  }

  /** Empty if the field is absent. */
  public String text(String field) {
    return json.path(field).asText();
  }

  /** The steps that only a person can move on, each as {@code {step, trouble, since}}. */
  public List<JsonNode> stuckSteps() {
    return steps().filter(step -> standingOf(step) == Standing.STUCK).toList();
  }

  /** Why it failed and what is still open, in a few words. Empty if there is nothing to say. */
  public String summary() {
    List<String> parts = new ArrayList<>();
    if (json.has("failedStep")) {
      parts.add(text("failedStep") + ": " + reason());
    }
    parts.addAll(openMatters());
    return String.join("; ", parts);
  }

  /** What each step has yet to finish. */
  List<String> openMatters() {
    List<String> matters =
        steps()
            .filter(step -> Standings.UNSETTLED.contains(standingOf(step)))
            .map(
                step ->
                    step.path("step").asText()
                        + ": "
                        + Standings.describe(standingOf(step))
                        + Words.aside(step.path("trouble").asText()))
            .toList();
    return matters.isEmpty() && json.has("waitingOn")
        ? List.of("waiting on " + text("waitingOn"))
        : matters;
  }

  /** A provider's silence must never read like its refusal. */
  private String reason() {
    return text("reason").equals(Failure.TIMED_OUT)
        ? "no answer in time"
        : text("reason").toLowerCase(Locale.ROOT).replace('_', ' ').replace("sku", "SKU")
            + Words.aside(text("code"));
  }

  Colour colour() {
    if (needsAttention()) {
      return Colour.RED;
    }
    return outstanding() || !ended() ? Colour.YELLOW : Colour.PLAIN;
  }

  private Stream<JsonNode> steps() {
    return json.path("steps")
        .valueStream()
        .filter(step -> !step.path("step").asText().equals(Route.ORDER));
  }

  private static Standing standingOf(JsonNode step) {
    return Standing.valueOf(step.path("standing").asText());
  }
}
