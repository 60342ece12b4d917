package dev.roundtrip.cli.stock;

import dev.roundtrip.api.Client;
import dev.roundtrip.api.stock.StockView;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.cli.CommonOptions;
import dev.roundtrip.importer.Count;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Route;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "set", description = "Set how much of one SKU is on hand.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class SetCommand implements Runnable {
  @Parameters(index = "0", paramLabel = "SKU", description = "Its code. Case counts.")
  String sku;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "UNITS",
      description = "On hand, held units included.")
  @Nullable Long onHand;

  @Option(names = "--untracked", description = "Never run out of it, and hold none.")
  boolean untracked;

  @Option(
      names = "--expected",
      paramLabel = "UNITS",
      description = "Change nothing unless this many are on hand now.")
  @Nullable Long expected;

  @Option(names = "--warehouse", paramLabel = "NAME", description = "Which warehouse (main).")
  String warehouse = Order.MAIN_WAREHOUSE;

  @Mixin CommonOptions common;

  @Override
  public void run() {
    if (untracked == (onHand != null)) {
      throw new BadInputException("Give either a number of units, or --untracked.");
    }
    StockView level =
        Client.of(common.settings(), Route.INVENTORY)
            .call(new Count(warehouse, sku, onHand, expected).call());
    if (common.json()) {
      common.printJson(level);
    } else {
      ListStockCommand.print(common.out(), Stream.of(level));
    }
  }
}
