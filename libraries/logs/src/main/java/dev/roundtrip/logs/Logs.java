package dev.roundtrip.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.AsyncAppender;
import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.PatternLayout;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.Layout;
import ch.qos.logback.core.OutputStreamAppender;
import ch.qos.logback.core.encoder.LayoutWrappingEncoder;
import ch.qos.logback.core.rolling.RollingFileAppender;
import ch.qos.logback.core.rolling.RollingPolicyBase;
import ch.qos.logback.core.rolling.RolloverFailure;
import ch.qos.logback.core.rolling.SizeBasedTriggeringPolicy;
import ch.qos.logback.core.spi.ContextAwareBase;
import ch.qos.logback.core.util.Duration;
import ch.qos.logback.core.util.FileSize;
import dev.roundtrip.base.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Our own warnings go to standard error. Kafka's are many and mostly passing, so they stay out. */
public final class Logs extends ContextAwareBase implements Configurator {
  private static final String OURS = "dev.roundtrip";
  private static final int MAX_QUEUED_LINES = 16_384;
  private static final long MAX_FILE_BYTES = 10 << 20;

  @Override
  public ExecutionStatus configure(LoggerContext context) {
    context.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(Level.WARN);
    // At each start it gives advice about global stores, of which there are none.
    context.getLogger("org.apache.kafka.streams.StreamsConfig").setLevel(Level.ERROR);
    context
        .getLogger(OURS)
        .addAppender(started(context, standardError(), text("%d{HH:mm:ss} %level %msg%n")));
    return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
  }

  /** Also writes every warning, Kafka's too, to a file. Older ones move to FILE.1 and FILE.2. */
  public static void keepIn(Path file) {
    LoggerContext context = (LoggerContext) LoggerFactory.getILoggerFactory();
    RollingFileAppender<ILoggingEvent> appender = new RollingFileAppender<>();
    appender.setFile(file.toString());
    SizeBasedTriggeringPolicy<ILoggingEvent> whenLarge = new SizeBasedTriggeringPolicy<>();
    whenLarge.setContext(context);
    whenLarge.setMaxFileSize(new FileSize(MAX_FILE_BYTES));
    // Otherwise it looks once a minute, in which a failing loop writes a great deal.
    whenLarge.setCheckIncrement(Duration.buildByMilliseconds(0));
    appender.setRollingPolicy(new KeepTwoOlder(file));
    appender.setTriggeringPolicy(whenLarge);
    whenLarge.start();
    context
        .getLogger(Logger.ROOT_LOGGER_NAME)
        .addAppender(started(context, appender, text("%d %level [%thread] %logger{20} %msg%n")));
  }

  /** From now on everything goes to standard error as JSON, Kafka's warnings too. */
  public static void asJson(Settings settings) {
    Level level = Level.toLevel(settings.text("log.level"), null);
    if (level == null) {
      throw settings.invalid("log.level", "error, warn, info or debug");
    }
    LoggerContext context = (LoggerContext) LoggerFactory.getILoggerFactory();
    // Ours alone: below warnings, libraries log the settings and requests that they are given.
    context.getLogger(OURS).setLevel(level);
    context.getLogger(OURS).detachAndStopAllAppenders();
    // Lines are dropped before a full pipe can hold up an order.
    AsyncAppender queue = new AsyncAppender();
    queue.setContext(context);
    queue.setQueueSize(MAX_QUEUED_LINES);
    queue.setNeverBlock(true);
    queue.addAppender(started(context, standardError(), new JsonLogLine()));
    queue.start();
    context.getLogger(Logger.ROOT_LOGGER_NAME).addAppender(queue);
  }

  /** Writes the lines that are still queued. Nothing is logged after this. */
  public static void finish() {
    ((LoggerContext) LoggerFactory.getILoggerFactory()).stop();
  }

  private static ConsoleAppender<ILoggingEvent> standardError() {
    ConsoleAppender<ILoggingEvent> terminal = new ConsoleAppender<>();
    terminal.setTarget("System.err");
    return terminal;
  }

  private static Layout<ILoggingEvent> text(String pattern) {
    PatternLayout layout = new PatternLayout();
    layout.setPattern(pattern);
    return layout;
  }

  private static Appender<ILoggingEvent> started(
      LoggerContext context,
      OutputStreamAppender<ILoggingEvent> appender,
      Layout<ILoggingEvent> layout) {
    layout.setContext(context);
    layout.start();
    LayoutWrappingEncoder<ILoggingEvent> encoder = new LayoutWrappingEncoder<>();
    encoder.setContext(context);
    encoder.setLayout(layout);
    encoder.setCharset(UTF_8);
    encoder.start();
    appender.setContext(context);
    appender.setEncoder(encoder);
    appender.start();
    return appender;
  }

  /**
   * Logback's own policy reads the path as a pattern, and fails on a folder with a % in its name.
   */
  private static final class KeepTwoOlder extends RollingPolicyBase {
    private final Path file;

    KeepTwoOlder(Path file) {
      this.file = file;
    }

    @Override
    public String getActiveFileName() {
      return file.toString();
    }

    @Override
    public void rollover() {
      Path older = Path.of(file + ".1");
      try {
        if (Files.exists(older)) {
          Files.move(older, Path.of(file + ".2"), StandardCopyOption.REPLACE_EXISTING);
        }
        Files.move(file, older);
      } catch (IOException e) {
        throw new RolloverFailure(file + " cannot be moved aside", e);
      }
    }
  }
}
