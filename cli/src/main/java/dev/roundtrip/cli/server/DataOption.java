package dev.roundtrip.cli.server;

import java.nio.file.Path;
import picocli.CommandLine.Option;

/** {@code dev} and {@code kafka} keep their broker in one place, so either opens the other's. */
final class DataOption {
  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Where data is kept (${DEFAULT-VALUE}).")
  Path path = Path.of("roundtrip-data");
}
