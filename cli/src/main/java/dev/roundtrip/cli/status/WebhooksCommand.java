package dev.roundtrip.cli.status;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.cli.Client;
import dev.roundtrip.cli.CommonOptions;
import dev.roundtrip.cli.RefusedException;
import dev.roundtrip.schemas.Route;
import java.util.Map;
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
      JsonNode status;
      try {
        status = Client.of(common.settings(), Route.ORDER).post("/webhooks/resume", Map.of());
      } catch (RefusedException e) {
        throw e.status() != 404
            ? e
            : new BadInputException("The order service sends no webhooks: it has no webhooks.url.");
      }
      if (common.json()) {
        common.printJson(status);
      } else {
        common.out().println("Webhooks: " + StatusLines.describeWebhooks(status));
      }
    }
  }
}
