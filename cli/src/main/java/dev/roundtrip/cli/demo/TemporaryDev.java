package dev.roundtrip.cli.demo;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Settings;
import dev.roundtrip.cli.server.Dev;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** A {@link Dev} on free ports, whose folder is deleted afterwards, even after Ctrl-C. */
final class TemporaryDev implements AutoCloseable {
  private final Path folder;
  private final Thread onExit = new Thread(this::stop);
  private @Nullable Dev dev;

  private TemporaryDev(Path folder) {
    this.folder = folder;
  }

  static TemporaryDev start(Settings settings) {
    try {
      TemporaryDev temporary = new TemporaryDev(Files.createTempDirectory("roundtrip-demo"));
      Runtime.getRuntime().addShutdownHook(temporary.onExit);
      temporary.run(settings);
      return temporary;
    } catch (IOException e) {
      throw new BadInputException("No temporary folder can be made: " + e.getMessage());
    }
  }

  private synchronized void run(Settings settings) {
    dev = Dev.start(settings, folder, 0, 0);
  }

  synchronized String url() {
    return requireNonNull(dev).url();
  }

  private synchronized void stop() {
    if (dev != null) {
      dev.close();
      dev = null;
    }
    try {
      Utils.delete(folder.toFile());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    stop();
  }
}
