package dev.roundtrip.cli.server;

import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Formats;
import dev.roundtrip.broker.EmbeddedBroker;
import dev.roundtrip.topics.KafkaClock;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** A folder that one process at a time may use. The lock ends with the process, however it ends. */
public final class DataFolder implements AutoCloseable {
  /** The folder inside it that holds the broker's data. */
  static final String KAFKA = "kafka";

  private final Path path;
  private final FileChannel lock;

  private DataFolder(Path path, FileChannel lock) {
    this.path = path;
    this.lock = lock;
  }

  public static DataFolder claim(Path path) {
    try {
      Formats.requireReadable(path);
      FileChannel lock =
          FileChannel.open(
              Files.createDirectories(path).resolve("lock"),
              StandardOpenOption.CREATE,
              StandardOpenOption.WRITE);
      if (lock.tryLock() == null) {
        lock.close();
        throw inUse(path);
      }
      return new DataFolder(path, lock);
    } catch (OverlappingFileLockException e) {
      throw inUse(path);
    } catch (IOException e) {
      throw new BadInputException(
          "%s cannot be used as a data folder (%s). Choose another with --data."
              .formatted(path, e.getClass().getSimpleName()));
    }
  }

  private static BadInputException inUse(Path path) {
    return new BadInputException(
        path
            + " is in use by another Roundtrip. Stop that one, or choose another folder with --data.");
  }

  public Path resolve(String name) {
    return path.resolve(name);
  }

  /**
   * Starts a broker on this folder's Kafka data. {@code portOption} is how the user chooses its
   * port.
   */
  EmbeddedBroker startBroker(int port, String portOption) {
    KafkaClock.install();
    try {
      return EmbeddedBroker.start(resolve(KAFKA), port);
    } catch (BindException | IllegalArgumentException e) {
      throw new BadInputException(
          "Port %d cannot be used (%s). Stop what holds it, or choose another with %s."
              .formatted(port, e.getMessage(), portOption));
    } catch (IOException e) {
      throw new BadInputException(requireNonNullElse(e.getMessage(), e.toString()));
    }
  }

  @Override
  public void close() {
    try {
      lock.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
