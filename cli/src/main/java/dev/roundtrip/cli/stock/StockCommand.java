package dev.roundtrip.cli.stock;

import picocli.CommandLine.Command;

/** {@code roundtrip stock}. */
@Command(
    name = "stock",
    description = "Import, read and set stock.",
    subcommands = {ImportStockCommand.class, ListStockCommand.class, SetCommand.class})
public final class StockCommand {}
