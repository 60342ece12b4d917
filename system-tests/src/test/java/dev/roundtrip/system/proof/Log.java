package dev.roundtrip.system.proof;

import dev.roundtrip.audit.books.Account;
import dev.roundtrip.audit.books.AuditedEvent;
import dev.roundtrip.audit.books.Checks;
import dev.roundtrip.audit.books.Finding;
import dev.roundtrip.audit.books.OrderState;
import dev.roundtrip.audit.books.Story;
import dev.roundtrip.audit.log.Position;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Standing;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every event of one order as it was published, and what the real audit makes of them. */
final class Log {
  static final Log EMPTY = new Log(List.of());

  /**
   * The audit's result.
   *
   * @param kept the money that was charged and not paid back
   */
  record Books(long kept, List<Finding> findings) {}

  private final List<Event> events;

  private @Nullable Books books;

  private Log(List<Event> events) {
    this.events = events;
  }

  List<Event> events() {
    return events;
  }

  Log plus(Event event) {
    List<Event> more = new ArrayList<>(events.size() + 1);
    more.addAll(events);
    more.add(event);
    return new Log(more);
  }

  Books books() {
    if (books == null) {
      List<AuditedEvent> entries = new ArrayList<>();
      for (Event event : events) {
        entries.add(new AuditedEvent(event, new Position(event.step(), 0, entries.size()), true));
      }
      Story story = Story.of(entries);
      Account account = new Account(story, World.START);
      List<Finding> findings = new ArrayList<>(story.flaws());
      findings.addAll(Checks.faultsOf(account));
      OrderState state = account.state();
      books = new Books(state.charged() - state.repaid(), findings);
    }
    return books;
  }

  /** Whether the step's last word is that it needs a person. */
  boolean stuck(String step) {
    for (int at = events.size() - 1; at >= 0; at--) {
      if (events.get(at).step().equals(step)) {
        return events.get(at).standing() == Standing.STUCK;
      }
    }
    return false;
  }
}
