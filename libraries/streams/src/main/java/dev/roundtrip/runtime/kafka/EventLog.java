package dev.roundtrip.runtime.kafka;

import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Standing;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** A line in the log for each committed event. Events hold no personal data. */
final class EventLog {
  private static final Logger LOG = LoggerFactory.getLogger(EventLog.class);

  private EventLog() {}

  static void onceCommitted(PartitionContext partition, Event event) {
    // Only a deployed service logs at this level, and it alone shows the fields.
    if (LOG.isInfoEnabled() && LOG.isEnabledForLevel(levelOf(event))) {
      partition.afterCommit(() -> write(event));
    }
  }

  private static Level levelOf(Event event) {
    if (event.standing() == Standing.STUCK) {
      return Level.WARN;
    }
    boolean routine =
        event.signal() == Signal.NOTE && event.cause() == null && !event.step().equals(Route.ORDER);
    return routine ? Level.DEBUG : Level.INFO;
  }

  private static void write(Event event) {
    LOG.atLevel(levelOf(event))
        .addKeyValue("orderId", event.orderId())
        .addKeyValue("step", event.step())
        .addKeyValue("reason", event.cause() == null ? null : event.cause().reason())
        .addKeyValue("trouble", event.trouble())
        .log(event.type());
  }
}
