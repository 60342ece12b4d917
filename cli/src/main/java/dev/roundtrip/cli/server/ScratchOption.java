package dev.roundtrip.cli.server;

import java.nio.file.Path;
import picocli.CommandLine.Option;

/** Where a command that derives the services' state keeps it meanwhile. */
public final class ScratchOption {
  @Option(
      names = "--scratch",
      paramLabel = "DIR",
      description = "A folder with room for the state (the system's temporary one).")
  Path path = Path.of(System.getProperty("java.io.tmpdir"));

  public Path path() {
    return path;
  }
}
