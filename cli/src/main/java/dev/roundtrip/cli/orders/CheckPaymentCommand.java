package dev.roundtrip.cli.orders;

import dev.roundtrip.api.Client;
import dev.roundtrip.api.payments.PaymentApi;
import dev.roundtrip.cli.CommonOptions;
import dev.roundtrip.schemas.Route;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "check", description = "Ask the provider now whether an order's buyer has paid.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class CheckPaymentCommand implements Runnable {
  @Parameters(paramLabel = "ID", description = "The order's id.")
  String orderId;

  @Mixin CommonOptions common;

  @Override
  public void run() {
    PaymentApi.PaymentCheck check =
        Client.of(common.settings(), Route.PAYMENT).call(PaymentApi.CHECK.of(orderId));
    if (common.json()) {
      common.printJson(check);
    } else {
      common
          .out()
          .println(
              check.awaited()
                  ? "The order waits for its buyer. If the provider has the payment, it goes on now: see orders show."
                  : "The order does not wait for its buyer. See orders show.");
    }
  }
}
