package dev.roundtrip.cli.orders;

import dev.roundtrip.api.Call;
import dev.roundtrip.api.orders.NewReturn;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.Receipt;
import dev.roundtrip.api.orders.Units;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.cli.ExitStatus;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code roundtrip returns}. */
@Command(
    name = "returns",
    description = "Announce, receive and cancel returns.",
    subcommands = {
      ReturnsCommand.Announce.class,
      LabelCommand.class,
      ReturnsCommand.Receive.class,
      ReturnsCommand.Cancel.class
    })
public final class ReturnsCommand {
  @Command(
      name = "announce",
      description = "Say that goods are coming back. Their money goes back on receipt.")
  @SuppressWarnings("NullAway.Init") // picocli fills the fields.
  static final class Announce extends PartCommand {
    @Option(
        names = "--line",
        required = true,
        converter = UnitsConverter.class,
        paramLabel = UnitsConverter.LABEL,
        description = "What is coming back. Repeat it for each SKU.")
    List<Units> lines;

    @ArgGroup(multiplicity = "1")
    AmountOption amount;

    @Option(names = "--label", description = "Buy a return label.")
    @Nullable Boolean label;

    @ArgGroup(
        exclusive = false,
        heading = "Where the label starts, if not at the order's address:%n")
    @Nullable AddressOptions from;

    @Override
    Call<OrderView> request() {
      return OrderApi.ANNOUNCE_RETURN.with(
          new NewReturn(
              id, lines, amount.in(this::currency), label, from == null ? null : from.address()),
          orderId);
    }
  }

  @Command(
      name = "receive",
      description = "Restock a return and refund it, by default as announced.")
  @SuppressWarnings("NullAway.Init") // picocli fills the fields.
  static final class Receive extends PartCommand {
    @Option(
        names = "--restock",
        converter = UnitsConverter.class,
        paramLabel = UnitsConverter.LABEL,
        description = "Only these can be sold again. Repeat it for each SKU.")
    @Nullable List<Units> restock;

    @Option(names = "--no-restock", description = "Nothing can be sold again.")
    boolean noRestock;

    @ArgGroup @Nullable AmountOption amount;

    @Override
    Call<OrderView> request() {
      if (noRestock && restock != null) {
        throw new BadInputException("Give either --restock or --no-restock.");
      }
      Receipt receipt =
          new Receipt(
              noRestock ? List.of() : restock, amount == null ? null : amount.in(this::currency));
      return OrderApi.RECEIVE_RETURN.with(receipt, orderId, id);
    }
  }

  @Command(
      name = "cancel",
      description = "End a return whose goods will not come, and void its label.")
  @SuppressWarnings("NullAway.Init") // picocli fills the fields.
  static final class Cancel extends PartCommand {
    @Override
    Call<OrderView> request() {
      return OrderApi.CANCEL_RETURN.of(orderId, id);
    }

    @Override
    int verdict(OrderView order) {
      return ExitStatus.FINE;
    }
  }
}
