package dev.roundtrip.cli.status;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.cli.Colour;
import dev.roundtrip.cli.TextTable;
import dev.roundtrip.cli.Words;
import dev.roundtrip.cli.orders.OrderView;
import dev.roundtrip.cli.orders.Standings;
import dev.roundtrip.schemas.Standing;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** A {@link Situation} in a few lines, for whoever is on call. */
public final class StatusLines {
  private final Situation situation;
  private final Instant now;
  private final TextTable table = new TextTable().indent(2);
  private String lastHeading = "";

  public StatusLines(Situation situation, Instant now) {
    this.situation = situation;
    this.now = now;
    counts();
    waiting();
    money();
    situation.warehouses().forEach(this::stock);
    situation.steps().forEach(this::step);
    situation
        .unreachable()
        .forEach((service, why) -> line(Colour.RED, "Steps", service + ": no status. " + why));
    JsonNode webhooks = situation.webhooks();
    if (webhooks != null) {
      line(
          webhooks.path("stopped").asBoolean() ? Colour.RED : Colour.PLAIN,
          "Webhooks",
          describeWebhooks(webhooks));
    }
    JsonNode upgrade = situation.upgrade();
    if (upgrade == null || !upgrade.path("finished").asBoolean()) {
      line(
          Colour.YELLOW,
          "Upgrade",
          "unfinished. Once every instance runs this release, run roundtrip upgrade finish");
    }
    attention();
  }

  static String describeWebhooks(JsonNode status) {
    String waiting = Words.count(status.path("waitingOrders").asLong(), "order") + " waiting";
    if (status.path("stopped").asBoolean()) {
      return waiting + ". The receiver's 410 has stopped them: run roundtrip webhooks resume";
    }
    return status.path("throttled").asBoolean()
        ? waiting + ", while the receiver asks for a pause"
        : waiting;
  }

  public void print(PrintWriter out) {
    table.print(out);
  }

  private void counts() {
    StringJoiner counts = new StringJoiner(", ").setEmptyValue("none yet");
    situation
        .orders()
        .path("counts")
        .forEachEntry(
            (status, count) -> {
              if (count.asLong() > 0) {
                counts.add(Words.number(count.asLong()) + " " + status.toLowerCase(Locale.ROOT));
              }
            });
    line(Colour.PLAIN, "Orders", counts.toString());
  }

  private void waiting() {
    JsonNode waits = situation.orders().path("waiting");
    if (waits.isEmpty()) {
      line(Colour.PLAIN, "Waiting", "nothing");
    }
    for (JsonNode wait : waits) {
      Standing standing = Standing.valueOf(wait.path("standing").asText());
      line(
          standing == Standing.WORKING ? Colour.PLAIN : Colour.YELLOW,
          "Waiting",
          "%s on %s for up to %s: %s"
              .formatted(
                  Words.count(wait.path("orders").asLong(), "order"),
                  wait.path("step").asText(),
                  since(wait.path("since")),
                  Standings.describe(standing)));
    }
  }

  private void money() {
    Map<String, String> kinds = new LinkedHashMap<>();
    kinds.put("held", "charged for orders under way");
    kinds.put("inDoubt", "perhaps charged: the provider has not said");
    kinds.put("owed", "owed to customers");
    kinds.keySet().removeIf(kind -> situation.orders().path(kind).isEmpty());
    if (kinds.isEmpty()) {
      line(Colour.PLAIN, "Money", "nothing held, in doubt or owed");
    }
    kinds.forEach(
        (kind, meaning) ->
            line(
                kind.equals("held") ? Colour.PLAIN : Colour.YELLOW,
                "Money",
                money(situation.orders().path(kind)) + " " + meaning));
  }

  private void stock(JsonNode warehouse) {
    line(
        Colour.PLAIN,
        "Stock",
        "%s: %s on hand, %s held for orders under way, %s for completed ones"
            .formatted(
                warehouse.path("warehouse").asText(),
                Words.number(warehouse.path("onHand").asLong()),
                Words.number(warehouse.path("confirming").asLong()),
                Words.number(warehouse.path("confirmed").asLong())));
  }

  private void step(JsonNode step) {
    boolean fine = !step.path("paused").asBoolean() && !step.has("trouble");
    line(fine ? Colour.PLAIN : Colour.YELLOW, "Steps", describe(step, now));
  }

  /** One step's state, as {@code pause} and {@code resume} also print it. */
  static String describe(JsonNode step, Instant now) {
    StringJoiner state = new StringJoiner("; ").setEmptyValue("running");
    if (step.path("paused").asBoolean()) {
      state.add("paused by " + step.path("pausedBy").asText());
    }
    if (step.has("trouble")) {
      state.add(
          "no clear answer from the provider for %s (%s)"
              .formatted(since(step.path("troubleSince"), now), step.path("trouble").asText()));
    }
    return step.path("step").asText()
        + (step.path("sandbox").asBoolean() ? " (sandbox)" : "")
        + ": "
        + state;
  }

  private void attention() {
    for (JsonNode json : situation.attention()) {
      OrderView order = new OrderView(json);
      for (JsonNode step : order.stuckSteps()) {
        line(
            Colour.RED,
            "Attention",
            "%s, %s: %s stuck for %s%s"
                .formatted(
                    order.id(),
                    order.money(),
                    step.path("step").asText(),
                    since(step.path("since")),
                    Words.aside(step.path("trouble").asText())));
      }
    }
    long more = situation.orders().path("needsAttention").asLong() - situation.attention().size();
    if (more > 0) {
      line(
          Colour.RED,
          "Attention",
          "and " + Words.number(more) + " more: roundtrip orders list --needs-attention");
    }
    if (!situation.attention().isEmpty()) {
      line(Colour.PLAIN, "Next", "roundtrip orders show ID, then orders retry or orders settle");
    }
  }

  private void line(Colour colour, String heading, String text) {
    table.colouredRow(colour, heading.equals(lastHeading) ? "" : heading, text);
    lastHeading = heading;
  }

  private String since(JsonNode time) {
    return since(time, now);
  }

  private static String since(JsonNode time, Instant now) {
    return Words.span(Duration.between(Instant.parse(time.asText()), now));
  }

  private static String money(JsonNode amounts) {
    return Words.money(
        amounts
            .propertyStream()
            .collect(Collectors.toMap(Map.Entry::getKey, amount -> amount.getValue().asLong())));
  }
}
