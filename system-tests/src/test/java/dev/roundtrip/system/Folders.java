package dev.roundtrip.system;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Folders for servers that tests start. */
public final class Folders {
  private Folders() {}

  /** A new folder under target, which outlives the test so that its logs can be read. */
  public static Path next() {
    try {
      return Files.createTempDirectory(Files.createDirectories(Path.of("target", "runs")), "run")
          .toAbsolutePath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
