package dev.roundtrip.cli.orders;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The order as the warehouse knew it, as a picocli mixin. */
final class RevisionOption {
  @Option(
      names = "--revision",
      paramLabel = "N",
      description = "The order's revision when it was packed. A dispatch without one means 1.")
  @Nullable Long revision;
}
