package dev.roundtrip.runtime;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.encoder.PatternLayoutEncoder;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.FileAppender;
import ch.qos.logback.core.OutputStreamAppender;
import ch.qos.logback.core.spi.ContextAwareBase;
import java.nio.file.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Our own warnings go to standard error. Kafka's are many and mostly passing, so they stay out. */
public final class Logs extends ContextAwareBase implements Configurator {
  @Override
  public ExecutionStatus configure(LoggerContext context) {
    ConsoleAppender<ILoggingEvent> terminal = new ConsoleAppender<>();
    terminal.setTarget("System.err");
    context.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(Level.WARN);
    attach(context, "dev.roundtrip", terminal, "%d{HH:mm:ss} %level %msg%n");
    return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
  }

  /** Also writes every warning, Kafka's too, to a file. */
  public static void keepIn(Path file) {
    FileAppender<ILoggingEvent> appender = new FileAppender<>();
    appender.setFile(file.toString());
    attach(
        (LoggerContext) LoggerFactory.getILoggerFactory(),
        Logger.ROOT_LOGGER_NAME,
        appender,
        "%d %level [%thread] %logger{20} %msg%n");
  }

  private static void attach(
      LoggerContext context,
      String logger,
      OutputStreamAppender<ILoggingEvent> appender,
      String pattern) {
    PatternLayoutEncoder encoder = new PatternLayoutEncoder();
    encoder.setContext(context);
    encoder.setPattern(pattern);
    encoder.start();
    appender.setContext(context);
    appender.setEncoder(encoder);
    appender.start();
    context.getLogger(logger).addAppender(appender);
  }
}
