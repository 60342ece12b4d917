package dev.roundtrip.cli.status;

import dev.roundtrip.api.orders.OrderOverview;
import dev.roundtrip.api.orders.OrderStep;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.StepStanding;
import dev.roundtrip.api.orders.UpgradeStatus;
import dev.roundtrip.api.orders.WebhookStatus;
import dev.roundtrip.api.steps.StepStatus;
import dev.roundtrip.api.stock.StockTotals;
import dev.roundtrip.cli.Colour;
import dev.roundtrip.cli.TextTable;
import dev.roundtrip.cli.Words;
import dev.roundtrip.cli.orders.OrderText;
import dev.roundtrip.cli.orders.Standings;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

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
    WebhookStatus webhooks = situation.webhooks();
    if (webhooks != null) {
      line(webhooks.stopped() ? Colour.RED : Colour.PLAIN, "Webhooks", describeWebhooks(webhooks));
    }
    UpgradeStatus upgrade = situation.upgrade();
    if (upgrade == null || !upgrade.finished()) {
      line(
          Colour.YELLOW,
          "Upgrade",
          "unfinished. Once every instance runs this release, run roundtrip upgrade finish");
    }
    attention();
  }

  static String describeWebhooks(WebhookStatus status) {
    String waiting = Words.count(status.waitingOrders(), "order") + " waiting";
    if (status.stopped()) {
      return waiting + ". The receiver's 410 has stopped them: run roundtrip webhooks resume";
    }
    return status.throttled() ? waiting + ", while the receiver asks for a pause" : waiting;
  }

  public void print(PrintWriter out) {
    table.print(out);
  }

  private void counts() {
    StringJoiner counts = new StringJoiner(", ").setEmptyValue("none yet");
    situation
        .orders()
        .counts()
        .forEach(
            (status, count) -> {
              if (count > 0) {
                counts.add(Words.number(count) + " " + status.name().toLowerCase(Locale.ROOT));
              }
            });
    line(Colour.PLAIN, "Orders", counts.toString());
  }

  private void waiting() {
    List<OrderOverview.Waiting> waits = situation.orders().waiting();
    long buyers = situation.orders().awaitingBuyer();
    if (buyers > 0) {
      line(Colour.PLAIN, "Waiting", Words.count(buyers, "order") + " for the buyer to pay");
    } else if (waits.isEmpty()) {
      line(Colour.PLAIN, "Waiting", "nothing");
    }
    for (OrderOverview.Waiting wait : waits) {
      StepStanding standing = wait.standing();
      line(
          standing == StepStanding.WORKING ? Colour.PLAIN : Colour.YELLOW,
          "Waiting",
          "%s on %s for up to %s: %s"
              .formatted(
                  Words.count(wait.orders(), "order"),
                  wait.step(),
                  since(wait.since()),
                  Standings.describe(standing)));
    }
  }

  private void money() {
    OrderOverview orders = situation.orders();
    if (orders.held().isEmpty() && orders.inDoubt().isEmpty() && orders.owed().isEmpty()) {
      line(Colour.PLAIN, "Money", "nothing held, in doubt or owed");
    }
    money(Colour.PLAIN, orders.awaited(), "awaited from buyers");
    money(Colour.PLAIN, orders.authorised(), "authorised, and not yet charged");
    money(Colour.PLAIN, orders.due(), "due on delivery");
    money(Colour.PLAIN, orders.held(), "charged for orders under way");
    money(Colour.YELLOW, orders.inDoubt(), "perhaps charged: the provider has not said");
    money(Colour.YELLOW, orders.owed(), "owed to customers");
  }

  private void money(Colour colour, Map<String, Long> amounts, String meaning) {
    if (!amounts.isEmpty()) {
      line(colour, "Money", Words.money(amounts) + " " + meaning);
    }
  }

  private void stock(StockTotals.Warehouse warehouse) {
    line(
        Colour.PLAIN,
        "Stock",
        "%s: %s on hand, %s held for orders under way, %s for completed ones"
            .formatted(
                warehouse.warehouse(),
                Words.number(warehouse.onHand()),
                Words.number(warehouse.confirming()),
                Words.number(warehouse.confirmed())));
  }

  private void step(StepStatus step) {
    boolean fine = !step.paused() && step.trouble() == null;
    line(fine ? Colour.PLAIN : Colour.YELLOW, "Steps", describe(step, now));
  }

  /** One step's state, as {@code pause} and {@code resume} also print it. */
  static String describe(StepStatus step, Instant now) {
    StringJoiner state = new StringJoiner("; ").setEmptyValue("running");
    if (step.paused()) {
      state.add("paused by " + step.pausedBy());
    }
    if (step.troubleSince() != null) {
      state.add(
          "no clear answer from the provider for %s (%s)"
              .formatted(since(step.troubleSince(), now), step.trouble()));
    }
    return step.step() + (step.sandbox() ? " (sandbox)" : "") + ": " + state;
  }

  private void attention() {
    for (StepStatus step : situation.steps()) {
      if (step.forgotten() > 0) {
        line(
            Colour.RED,
            "Attention",
            "%s at the provider of %s without an order: roundtrip forgotten %2$s"
                .formatted(Words.number(step.forgotten()), step.step()));
      }
    }
    for (OrderView order : situation.attention()) {
      for (OrderStep step : order.stuck()) {
        line(
            Colour.RED,
            "Attention",
            "%s, %s: %s stuck for %s%s"
                .formatted(
                    order.orderId(),
                    OrderText.money(order),
                    OrderText.subject(step),
                    since(step.since()),
                    Words.aside(OrderText.trouble(step).orElse(step.trouble()))));
      }
    }
    long more = situation.orders().needsAttention() - situation.attention().size();
    if (more > 0) {
      line(
          Colour.RED,
          "Attention",
          "and " + Words.number(more) + " more: roundtrip orders list --needs-attention");
    }
    if (!situation.attention().isEmpty()) {
      line(Colour.PLAIN, "Next", "roundtrip orders show ID says what to do");
    }
  }

  private void line(Colour colour, String heading, String text) {
    table.colouredRow(colour, heading.equals(lastHeading) ? "" : heading, text);
    lastHeading = heading;
  }

  private String since(Instant time) {
    return since(time, now);
  }

  private static String since(Instant time, Instant now) {
    return Words.span(Duration.between(time, now));
  }
}
