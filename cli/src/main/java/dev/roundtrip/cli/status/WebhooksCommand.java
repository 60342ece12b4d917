package dev.roundtrip.cli.status;

import dev.roundtrip.api.Client;
import dev.roundtrip.api.NoSuchRouteException;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.WebhookStatus;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.cli.CommonOptions;
import dev.roundtrip.schemas.Route;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code roundtrip webhooks}. */
@Command(
    name = "webhooks",
    description = "Look after the sending of webhooks.",
    subcommands = WebhooksCommand.Resume.class)
public final class WebhooksCommand {
  @Command(name = "resume", description = "Send webhooks again after the receiver's 410.")
  @SuppressWarnings("NullAway.Init") // picocli fills the fields.
  static final class Resume implements Runnable {
    @Mixin CommonOptions common;

    @Override
    public void run() {
      WebhookStatus status;
      try {
        status = Client.of(common.settings(), Route.ORDER).call(OrderApi.RESUME_WEBHOOKS.of());
      } catch (NoSuchRouteException e) {
        throw new BadInputException("The order service sends no webhooks: it has no webhooks.url.");
      }
      if (common.json()) {
        common.printJson(status);
      } else {
        common.out().println("Webhooks: " + StatusLines.describeWebhooks(status));
      }
    }
  }
}
