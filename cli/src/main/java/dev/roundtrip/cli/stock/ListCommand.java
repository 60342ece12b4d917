package dev.roundtrip.cli.stock;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.cli.Client;
import dev.roundtrip.cli.CommonOptions;
import dev.roundtrip.cli.Limit;
import dev.roundtrip.cli.TextTable;
import dev.roundtrip.cli.Words;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Route;
import java.io.PrintWriter;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "list", description = "List a warehouse's stock.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ListCommand implements Runnable {
  @Option(names = "--warehouse", paramLabel = "NAME", description = "Which warehouse (main).")
  String warehouse = Order.MAIN_WAREHOUSE;

  @Option(names = "--prefix", paramLabel = "TEXT", description = "Only SKUs that start so.")
  String prefix = "";

  @Mixin Limit limit;
  @Mixin CommonOptions common;

  @Override
  public void run() {
    String path =
        Client.path("/stock?warehouse=%s&prefix=%s&limit=%s", warehouse, prefix, limit.pageSize());
    Stream<JsonNode> stock =
        limit.take(
            Client.of(common.settings(), Route.INVENTORY).pages(path, "stock"), common.err());
    if (common.json()) {
      common.printJsonList("stock", stock);
    } else {
      print(common.out(), stock);
    }
  }

  static void print(PrintWriter out, Stream<JsonNode> stock) {
    TextTable table =
        new TextTable("SKU", "On hand", "Available", "Confirming", "Confirmed", "Short")
            .alignRight(1, 2, 3, 4, 5);
    stock.forEachOrdered(level -> addRow(table, level));
    table.printOr("No stock.", out);
  }

  private static void addRow(TextTable table, JsonNode level) {
    Function<String, String> units = field -> Words.number(level.path(field).asLong());
    String sku = level.path("sku").asText();
    if (level.path("tracked").asBoolean()) {
      table.row(
          sku,
          units.apply("onHand"),
          units.apply("available"),
          units.apply("confirming"),
          units.apply("confirmed"),
          level.path("short").asLong() == 0 ? "" : units.apply("short"));
    } else {
      table.row(sku, "not tracked");
    }
  }
}
