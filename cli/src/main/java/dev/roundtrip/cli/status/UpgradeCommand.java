package dev.roundtrip.cli.status;

import dev.roundtrip.api.Client;
import dev.roundtrip.api.NoSuchRouteException;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.UpgradeStatus;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.cli.CommonOptions;
import dev.roundtrip.schemas.Route;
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
      UpgradeStatus upgrade;
      try {
        upgrade = Client.of(common.settings(), Route.ORDER).call(OrderApi.FINISH_UPGRADE.of());
      } catch (NoSuchRouteException e) {
        throw new BadInputException(
            "The upgrade is not finished, because no order service of this release answers at this address. Replace the older one, or set services.order.");
      }
      if (common.json()) {
        common.printJson(upgrade);
      } else {
        common.out().printf("The upgrade to format %d is finished.%n", upgrade.format());
      }
    }
  }
}
