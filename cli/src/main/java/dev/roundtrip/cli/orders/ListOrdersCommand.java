package dev.roundtrip.cli.orders;

import dev.roundtrip.api.Client;
import dev.roundtrip.api.Parameter;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.cli.CommonOptions;
import dev.roundtrip.cli.Limit;
import dev.roundtrip.cli.TextTable;
import dev.roundtrip.schemas.Route;
import java.io.PrintWriter;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "list", description = "List orders, the newest first.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ListOrdersCommand implements Runnable {
  private static final DateTimeFormatter CLOCK =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT)
          .withZone(ZoneId.systemDefault());

  @Mixin OrderFilter filter;
  @Mixin Limit limit;
  @Mixin CommonOptions common;

  @Override
  public void run() {
    Client client = Client.of(common.settings(), Route.ORDER);
    Stream<OrderView> orders =
        limit.take(
            client.list(filter.call().where(Parameter.LIMIT, limit.pageSize())), common.err());
    if (common.json()) {
      common.printJsonList("orders", orders);
    } else {
      print(common.out(), orders);
    }
  }

  static void print(PrintWriter out, Stream<OrderView> orders) {
    TextTable table = new TextTable("Order", "Placed", "Status", "Amount", "").alignRight(3);
    orders.forEachOrdered(
        order ->
            table.colouredRow(
                OrderText.colour(order),
                order.orderId(),
                clock(order.placedAt()),
                order.status().name(),
                OrderText.money(order),
                OrderText.summary(order)));
    table.printOr("No orders.", out);
  }

  static String clock(Instant time) {
    return CLOCK.format(time);
  }
}
