package dev.roundtrip.cli.stock;

import dev.roundtrip.api.Call;
import dev.roundtrip.api.Client;
import dev.roundtrip.api.Parameter;
import dev.roundtrip.api.stock.StockApi;
import dev.roundtrip.api.stock.StockPage;
import dev.roundtrip.api.stock.StockView;
import dev.roundtrip.cli.CommonOptions;
import dev.roundtrip.cli.Limit;
import dev.roundtrip.cli.TextTable;
import dev.roundtrip.cli.Words;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Route;
import java.io.PrintWriter;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "list", description = "List a warehouse's stock.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ListStockCommand implements Runnable {
  @Option(names = "--warehouse", paramLabel = "NAME", description = "Which warehouse (main).")
  String warehouse = Order.MAIN_WAREHOUSE;

  @Option(names = "--prefix", paramLabel = "TEXT", description = "Only SKUs that start so.")
  String prefix = "";

  @Mixin Limit limit;
  @Mixin CommonOptions common;

  @Override
  public void run() {
    Call<StockPage> list =
        StockApi.LIST
            .of()
            .where(StockApi.WAREHOUSE, warehouse)
            .where(Parameter.PREFIX, prefix)
            .where(Parameter.LIMIT, limit.pageSize());
    Stream<StockView> stock =
        limit.take(Client.of(common.settings(), Route.INVENTORY).list(list), common.err());
    if (common.json()) {
      common.printJsonList("stock", stock);
    } else {
      print(common.out(), stock);
    }
  }

  static void print(PrintWriter out, Stream<StockView> stock) {
    TextTable table =
        new TextTable("SKU", "On hand", "Available", "Confirming", "Confirmed", "Short")
            .alignRight(1, 2, 3, 4, 5);
    stock.forEachOrdered(level -> addRow(table, level));
    table.printOr("No stock.", out);
  }

  private static void addRow(TextTable table, StockView level) {

    String sku = level.sku();
    if (level.tracked()) {
      table.row(
          sku,
          Words.number(level.onHand()),
          Words.number(level.available()),
          Words.number(level.confirming()),
          Words.number(level.confirmed()),
          level.shortBy() == 0 ? "" : Words.number(level.shortBy()));
    } else {
      table.row(sku, "not tracked");
    }
  }
}
