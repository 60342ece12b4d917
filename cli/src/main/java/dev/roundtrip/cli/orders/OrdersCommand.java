package dev.roundtrip.cli.orders;

import picocli.CommandLine.Command;

/** {@code roundtrip orders}. */
@Command(
    name = "orders",
    description = "Import, read and act on orders.",
    subcommands = {
      ImportOrdersCommand.class,
      ListOrdersCommand.class,
      ShowCommand.class,
      PaidCommand.class,
      CheckPaymentCommand.class,
      CancelCommand.class,
      ChangeCommands.CancelLines.class,
      ChangeCommands.Refund.class,
      ChangeCommands.Address.class,
      DispatchCommand.class,
      RetryCommand.class,
      SettleCommand.class,
      EraseCommand.class
    })
public final class OrdersCommand {}
