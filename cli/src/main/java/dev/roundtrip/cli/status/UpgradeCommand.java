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

/** {@code roundtrip upgrade}. */
@Command(
    name = "upgrade",
    description = "Finish an upgrade, once every instance runs this release.",
    subcommands = UpgradeCommand.Finish.class)
public final class UpgradeCommand {
  /** {@code roundtrip upgrade finish}. */
  @Command(
      name = "finish",
      description = "Turn on this release's features. No older release may run afterwards.")
  @SuppressWarnings("NullAway.Init") // picocli fills the fields.
  static final class Finish implements Runnable {
    @Mixin CommonOptions common;

    @Override
    public void run() {
      JsonNode upgrade;
      try {
        upgrade = Client.of(common.settings(), Route.ORDER).post("/upgrade/finish", Map.of());
      } catch (RefusedException e) {
        throw e.status() != 404
            ? e
            : new BadInputException(
                "The upgrade is not finished, because no order service of this release answers at this address. Replace the older one, or set services.order.");
      }
      if (common.json()) {
        common.printJson(upgrade);
      } else {
        common
            .out()
            .printf("The upgrade to format %d is finished.%n", upgrade.path("format").asInt());
      }
    }
  }
}
