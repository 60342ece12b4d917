package dev.roundtrip.audit.books;

import dev.roundtrip.audit.log.Position;
import dev.roundtrip.audit.words.Phrase;
import dev.roundtrip.schemas.Event;
import java.time.Instant;

/**
 * An event, and where it is stored.
 *
 * @param firm whether all that led to it must be in the replay too
 */
public record AuditedEvent(Event event, Position position, boolean firm) {
  Instant time() {
    return event.time();
  }

  Finding shows(Finding.Kind kind, Phrase detail) {
    return new Finding(kind, event.orderId(), detail, position);
  }
}
