package dev.roundtrip.cli.orders;

import dev.roundtrip.cli.Client;
import dev.roundtrip.cli.CommonOptions;
import dev.roundtrip.cli.Limit;
import dev.roundtrip.cli.TextTable;
import dev.roundtrip.schemas.Route;
import java.io.PrintWriter;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "list", description = "List orders, the newest first.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ListCommand implements Runnable {
  @Mixin Filter filter;
  @Mixin Limit limit;
  @Mixin CommonOptions common;

  @Override
  public void run() {
    Client client = Client.of(common.settings(), Route.ORDER);
    List<OrderView> orders =
        limit.take(OrderView.list(client, filter.query(), limit.pageSize()), common.err());
    if (common.json()) {
      common.printJson(Map.of("orders", orders.stream().map(OrderView::json).toList()));
    } else {
      print(common.out(), orders);
    }
  }

  static void print(PrintWriter out, List<OrderView> orders) {
    if (orders.isEmpty()) {
      out.println("No orders.");
      return;
    }
    TextTable table = new TextTable("Order", "Placed", "Status", "Amount", "").alignRight(3);
    orders.forEach(
        order ->
            table.colouredRow(
                order.colour(),
                order.id(),
                placedAt(order),
                order.status(),
                order.money(),
                order.summary()));
    table.print(out);
  }

  static String placedAt(OrderView order) {
    return DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT)
        .format(Instant.parse(order.text("placedAt")).atZone(ZoneId.systemDefault()));
  }
}
