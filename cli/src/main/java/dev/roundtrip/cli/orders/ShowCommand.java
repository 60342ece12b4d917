package dev.roundtrip.cli.orders;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roundtrip.api.Client;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Json;
import dev.roundtrip.cli.CommonOptions;
import dev.roundtrip.cli.Terminal;
import dev.roundtrip.cli.TextTable;
import dev.roundtrip.cli.Words;
import dev.roundtrip.schemas.Route;
import java.util.TreeMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "show", description = "Show one order: its timeline, parcels, changes and money.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ShowCommand implements Runnable {
  @Parameters(paramLabel = "ID", description = "The order's id.")
  String orderId;

  @Mixin CommonOptions common;

  @Override
  public void run() {
    Client orders = Client.of(common.settings(), Route.ORDER);
    OrderView order =
        orders
            .find(OrderApi.READ.of(orderId))
            .orElseThrow(() -> new BadInputException("There is no order " + orderId + "."));
    Timeline timeline = Timeline.of(orders, order);
    if (common.json()) {
      common.printJson(
          Json.MAPPER
              .<ObjectNode>valueToTree(order)
              .set("events", Json.MAPPER.valueToTree(timeline.events())));
      return;
    }
    timeline.print(common.out());
    new PartTables(order).print(common.out());
    common.out().println();
    TextTable facts = new TextTable().indent(2);
    facts
        .row("placed", ListOrdersCommand.clock(order.placedAt()))
        .row("warehouse", order.warehouse());
    facts.row("payment", order.mode().spelling());
    order
        .money()
        .parts()
        .forEach((part, amount) -> facts.row(part, Words.money(amount, order.currency())));
    new TreeMap<>(order.references()).forEach(facts::row);
    facts.print(common.out());
    if (order.needsAttention()) {
      common.out().println();
      order.stuck().stream()
          .map(OrderText::advice)
          .distinct()
          .forEach(advice -> common.out().println(Terminal.safe("  " + advice)));
    }
  }
}
