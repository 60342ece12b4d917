package dev.roundtrip.cli.orders;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A label that the shop made itself, as a picocli mixin. */
final class OwnLabel {
  @Option(
      names = "--carrier",
      paramLabel = "NAME",
      description = "Your own carrier, in place of a bought label.")
  @Nullable String carrier;

  @Option(
      names = "--tracking-code",
      paramLabel = "CODE",
      description = "That carrier's code for the parcel.")
  @Nullable String trackingCode;
}
