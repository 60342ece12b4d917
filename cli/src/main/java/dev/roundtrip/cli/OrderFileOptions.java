package dev.roundtrip.cli;

import dev.roundtrip.importer.orders.OrderFileFormat;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How to read a file of orders, as a picocli mixin. */
public final class OrderFileOptions {
  @Option(
      names = "--currency",
      paramLabel = "CODE",
      description = "The currency of orders that name none.")
  @Nullable String currency;

  @Option(
      names = "--not-goods",
      paramLabel = "SKU",
      split = ",",
      description = "Codes for postage and fees, which hold no stock.")
  Set<String> notGoods = new HashSet<>();

  @Mixin FileOptions file = new FileOptions();

  public OrderFileFormat format() {
    return new OrderFileFormat(file.readOptions(), currency, notGoods);
  }
}
