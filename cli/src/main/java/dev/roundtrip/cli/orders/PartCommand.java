package dev.roundtrip.cli.orders;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.api.Call;
import dev.roundtrip.api.Client;
import dev.roundtrip.api.UnreachableException;
import dev.roundtrip.api.orders.ChangeView;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.ParcelView;
import dev.roundtrip.cli.CommonOptions;
import dev.roundtrip.cli.ExitStatus;
import dev.roundtrip.cli.Terminal;
import dev.roundtrip.schemas.Route;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * A request about one parcel or change of an order. The caller names it, and the order service
 * takes a name once, so a command whose answer was lost can be run again.
 */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
abstract class PartCommand implements Callable<Integer> {
  @Parameters(paramLabel = "ORDER", description = "The order's id.")
  String orderId;

  @Option(
      names = "--id",
      required = true,
      paramLabel = "ID",
      description = "Your name for the parcel or change. With the same one, it happens once.")
  String id;

  @Mixin CommonOptions common;

  abstract Call<OrderView> request();

  /** The exit status, from where the part stands. By default it is a change. */
  int verdict(OrderView order) {
    // A cancellation of every line is a whole one, and is not among the changes.
    return order
        .change(id)
        .map(PartCommand::verdict)
        .orElseGet(() -> Action.verdictOnCancelling(order));
  }

  @Override
  public final Integer call() {
    Call<OrderView> request = request();
    int status;
    try {
      status =
          new Action(common, "change")
              .judging(order -> stuck(order) ? ExitStatus.FAULT_FOUND : verdict(order))
              .printing(orders -> orders.forEach(this::print))
              .on(List.of(orderId), only -> request);
    } catch (UnreachableException e) {
      common.err().println(Terminal.safe(requireNonNull(e.getMessage())));
      status = ExitStatus.UNPROVED;
    }
    if (status == ExitStatus.UNPROVED) {
      common
          .err()
          .println("It may still take effect. To find out, run this again with the same --id.");
    }
    return status;
  }

  final String currency() {
    return Client.of(common.settings(), Route.ORDER).call(OrderApi.READ.of(orderId)).currency();
  }

  private boolean stuck(OrderView order) {
    return order.stuck().stream().anyMatch(step -> id.equals(step.part()));
  }

  private void print(OrderView order) {
    ListOrdersCommand.print(common.out(), Stream.of(order));
    new PartTables(order).print(common.out());
  }

  private static int verdict(ChangeView change) {
    return switch (change.status()) {
      case ANNOUNCED -> change.label() == null ? ExitStatus.FINE : verdictOnLabel(change.label());
      case DONE -> ExitStatus.FINE;
      case WORKING -> ExitStatus.UNPROVED;
      case STUCK, FAILED, CANCELLED -> ExitStatus.FAULT_FOUND;
    };
  }

  static int verdictOnLabel(ParcelView parcel) {
    return switch (parcel.status()) {
      case READY, DISPATCHED, DELIVERED -> ExitStatus.FINE;
      case LABELLING -> ExitStatus.UNPROVED;
      case VOIDED, FAILED -> ExitStatus.FAULT_FOUND;
    };
  }
}
