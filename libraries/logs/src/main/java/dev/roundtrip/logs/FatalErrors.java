package dev.roundtrip.logs;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import java.nio.file.Files;
import java.nio.file.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Ends a server that cannot go on, with one line that says why. It halts, as Kafka would: a clean
 * stop needs the disk, and all that was acknowledged is stored already.
 */
public final class FatalErrors {
  private static final Logger LOG = LoggerFactory.getLogger(FatalErrors.class);
  private static final int STATUS = 1;
  private static final long FULL_BYTES = 1 << 20;

  /** RocksDB deletes the file that it could not finish, which frees up to this much again. */
  private static final long NEARLY_FULL_BYTES = 256 << 20;

  private static boolean exiting;

  private FatalErrors() {}

  /**
   * Ends the process at the first error that is logged while the folder's disk is full. Kafka,
   * RocksDB and the sandbox each fail in their own way, but all of them log an error first.
   */
  public static void exitWhenFull(Path folder) {
    LoggerContext context = (LoggerContext) LoggerFactory.getILoggerFactory();
    var watch =
        new UnsynchronizedAppenderBase<ILoggingEvent>() {
          @Override
          protected void append(ILoggingEvent event) {
            if (event.getLevel().equals(Level.ERROR) && isFull(folder, event)) {
              exit(
                  "The disk that holds %s is full, so Roundtrip stops. Free some space and start it again. Nothing that it acknowledged is lost."
                      .formatted(folder));
            }
          }
        };
    watch.setContext(context);
    watch.start();
    context.getLogger(Logger.ROOT_LOGGER_NAME).addAppender(watch);
  }

  private static boolean isFull(Path folder, ILoggingEvent error) {
    boolean saysSo =
        error.getThrowableProxy() != null
            && ThrowableProxyUtil.asString(error.getThrowableProxy()).contains("No space left");
    // A folder that is missing or read-only has no usable space either.
    return Files.isWritable(folder)
        && folder.toFile().getUsableSpace() < (saysSo ? NEARLY_FULL_BYTES : FULL_BYTES);
  }

  /** Halts the JVM. Of several threads that fail at once, only the first is heard. */
  public static synchronized void exit(String why) {
    if (!exiting) {
      // The watch hears this error too.
      exiting = true;
      LOG.error(why);
      Logs.finish();
      Runtime.getRuntime().halt(STATUS);
    }
  }
}
