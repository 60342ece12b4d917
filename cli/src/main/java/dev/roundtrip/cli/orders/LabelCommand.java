package dev.roundtrip.cli.orders;

import dev.roundtrip.api.Client;
import dev.roundtrip.api.shipping.ShippingApi;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.LabelFormat;
import dev.roundtrip.cli.CommonOptions;
import dev.roundtrip.cli.Terminal;
import dev.roundtrip.schemas.Route;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "label", description = "Save a label to a file, to print it.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class LabelCommand implements Runnable {
  @Parameters(paramLabel = "ORDER", description = "The order's id.")
  String orderId;

  @Option(
      names = "--id",
      required = true,
      paramLabel = "ID",
      description = "The parcel's or the return's id.")
  String id;

  @Option(
      names = "--output",
      required = true,
      paramLabel = "FILE",
      description = "A name that ends in .pdf, .png or .zpl.")
  Path file;

  @Mixin CommonOptions common;

  @Override
  public void run() {
    String name = file.toString().toLowerCase(Locale.ROOT);
    String format = name.substring(name.lastIndexOf('.') + 1);
    if (LabelFormat.named(format).isEmpty()) {
      throw new BadInputException(
          "--output must end in .pdf, .png or .zpl, which says what to save.");
    }
    byte[] label =
        Client.of(common.settings(), Route.SHIPPING)
            .call(ShippingApi.LABEL.of(orderId, id).where(ShippingApi.FORMAT, format));
    try {
      Files.write(file, label);
    } catch (IOException e) {
      throw new BadInputException(
          "Cannot write " + file + " (" + e.getClass().getSimpleName() + ").");
    }
    if (common.json()) {
      common.printJson(Map.of("file", file.toString()));
    } else {
      common.out().println(Terminal.safe("Saved " + file + "."));
    }
  }
}
