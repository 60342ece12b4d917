package dev.roundtrip.cli.orders;

import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.PaymentRecord;
import dev.roundtrip.cli.CommonOptions;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "paid", description = "Record that a transfer, or cash on delivery, has come in.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class PaidCommand implements Callable<Integer> {
  @Parameters(paramLabel = "ID", description = "The order's id.")
  String orderId;

  @Option(
      names = "--reference",
      required = true,
      paramLabel = "TEXT",
      description = "The transfer's or receipt's number.")
  String reference;

  @Mixin CommonOptions common;

  @Override
  public Integer call() {
    return new Action(common, "record")
        .on(List.of(orderId), id -> OrderApi.PAID.with(new PaymentRecord(reference), id));
  }
}
