package dev.roundtrip.cli.orders;

import dev.roundtrip.api.Call;
import dev.roundtrip.api.orders.AddressChange;
import dev.roundtrip.api.orders.Cancellation;
import dev.roundtrip.api.orders.NewRefund;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.Units;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The commands of {@code roundtrip orders} that change a completed order. */
final class ChangeCommands {
  private ChangeCommands() {}

  @Command(
      name = "cancel-lines",
      description = "Cancel some goods that have not left, and refund an amount.")
  @SuppressWarnings("NullAway.Init") // picocli fills the fields.
  static final class CancelLines extends PartCommand {
    @Option(
        names = "--line",
        required = true,
        converter = UnitsConverter.class,
        paramLabel = UnitsConverter.LABEL,
        description = "What to cancel. Repeat it for each SKU.")
    List<Units> lines;

    @ArgGroup(multiplicity = "1")
    AmountOption amount;

    @Override
    Call<OrderView> request() {
      return OrderApi.CANCEL.with(new Cancellation(id, lines, amount.in(this::currency)), orderId);
    }
  }

  @Command(name = "refund", description = "Give money back, with no goods.")
  @SuppressWarnings("NullAway.Init") // picocli fills the fields.
  static final class Refund extends PartCommand {
    @ArgGroup(multiplicity = "1")
    AmountOption amount;

    @Option(
        names = "--reason",
        paramLabel = "TEXT",
        description = "Why. It is erased with the order's details.")
    @Nullable String reason;

    @Override
    Call<OrderView> request() {
      return OrderApi.REFUND.with(new NewRefund(id, amount.in(this::currency), reason), orderId);
    }
  }

  @Command(name = "address", description = "Send what has not left to another address.")
  @SuppressWarnings("NullAway.Init") // picocli fills the fields.
  static final class Address extends PartCommand {
    @ArgGroup(exclusive = false, multiplicity = "1")
    AddressOptions to;

    @Override
    Call<OrderView> request() {
      return OrderApi.CHANGE_ADDRESS.with(new AddressChange(id, to.address()), orderId);
    }
  }
}
