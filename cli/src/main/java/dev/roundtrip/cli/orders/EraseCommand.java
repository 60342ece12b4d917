package dev.roundtrip.cli.orders;

import dev.roundtrip.api.Client;
import dev.roundtrip.api.orders.Erasure;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.cli.CommonOptions;
import dev.roundtrip.cli.ExitStatus;
import dev.roundtrip.cli.Terminal;
import dev.roundtrip.cli.Words;
import dev.roundtrip.schemas.Route;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "erase",
    description = "Erase the address and payment token of orders, or of a customer.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class EraseCommand implements Callable<Integer> {
  @Parameters(paramLabel = "ID", description = "The orders' ids.")
  List<String> orderIds = new ArrayList<>();

  @Option(names = "--customer", paramLabel = "ID", description = "All of this customer's orders.")
  @Nullable String customer;

  @Mixin CommonOptions common;

  @Override
  public Integer call() {
    if (orderIds.isEmpty() == (customer == null)) {
      throw new BadInputException("Give either order ids, or --customer.");
    }
    return customer == null
        ? new Action(common, "erase").on(orderIds, OrderApi.ERASE::of)
        : erase(customer);
  }

  private int erase(String customerId) {
    Erasure result =
        Client.of(common.settings(), Route.ORDER).call(OrderApi.ERASE_CUSTOMER.of(customerId));
    List<String> kept = result.kept();
    if (common.json()) {
      common.printJson(result);
    } else {
      common
          .out()
          .println("Erased the details of " + Words.count(result.erased().size(), "order") + ".");
      if (!kept.isEmpty()) {
        common
            .out()
            .println(
                Terminal.safe(
                    "Still under way, so kept: "
                        + String.join(", ", kept)
                        + ". Erase again once they have ended."));
      }
    }
    return kept.isEmpty() ? ExitStatus.FINE : ExitStatus.FAULT_FOUND;
  }
}
