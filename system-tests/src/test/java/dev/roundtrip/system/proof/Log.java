package dev.roundtrip.system.proof;

import dev.roundtrip.audit.books.AuditedEvent;
import dev.roundtrip.audit.books.Checks;
import dev.roundtrip.audit.books.EventChain;
import dev.roundtrip.audit.books.Finding;
import dev.roundtrip.audit.books.OrderAccount;
import dev.roundtrip.audit.books.OrderState;
import dev.roundtrip.audit.log.Position;
import dev.roundtrip.avro.StockCovered;
import dev.roundtrip.avro.StockShort;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Standing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;

/** Every event of one order as it was published, and what the real audit makes of them. */
final class Log {

  /**
   * The audit's result.
   *
   * @param kept the money that was charged and not paid back
   */
  record Books(long kept, long authorised, long due, List<Finding> findings) {}

  private final List<Event> events;

  /** A hash of the events without their times, the same in whatever order they were published. */
  private final long history;

  /** Many interleavings write the same history, which is then audited once. */
  private final Map<Long, Books> audited;

  Log() {
    this(List.of(), 0, new HashMap<>());
  }

  private Log(List<Event> events, long history, Map<Long, Books> audited) {
    this.history = history;
    this.audited = audited;
    this.events = events;
  }

  List<Event> events() {
    return events;
  }

  long history() {
    return history;
  }

  /** A shortage lasts until it is covered, whatever else its warehouse says meanwhile. */
  Map<String, Event> lastOfEachSeries() {
    Map<String, Event> last = new HashMap<>();
    for (Event event : events) {
      last.merge(
          event.series(),
          event,
          (old, next) ->
              old.is(StockShort.class) && !next.is(StockShort.class) && !next.is(StockCovered.class)
                  ? old
                  : next);
    }
    return last;
  }

  /** Adds each type of event and each trouble that has occurred. */
  void note(Set<String> seen) {
    for (Event event : events) {
      seen.add(event.type());
      Optional.ofNullable(event.trouble()).ifPresent(seen::add);
    }
  }

  Log plus(Event event) {
    List<Event> more = new ArrayList<>(events.size() + 1);
    more.addAll(events);
    more.add(event);
    long hash = 0;
    for (Object part :
        Arrays.asList(
            event.series(),
            event.sequence(),
            event.causeId(),
            event.type(),
            event.signal().name(),
            event.standing().name(),
            event.context().amount(),
            event.trouble(),
            event.part() == null ? null : event.body().toString())) {
      hash = new SplittableRandom(hash + Objects.hashCode(part)).nextLong();
    }
    return new Log(more, history + hash, audited);
  }

  Books books() {
    return audited.computeIfAbsent(history, first -> audit());
  }

  private Books audit() {
    List<AuditedEvent> entries = new ArrayList<>();
    for (Event event : events) {
      entries.add(new AuditedEvent(event, new Position(event.step(), 0, entries.size()), true));
    }
    EventChain story = EventChain.of(entries);
    OrderAccount account = new OrderAccount(story, World.START);
    List<Finding> findings = new ArrayList<>(story.flaws());
    findings.addAll(Checks.faultsOf(account));
    OrderState state = account.state();
    return new Books(state.charged() - state.repaid(), state.authorised(), state.due(), findings);
  }

  /** Whether the last word of a series is that it needs a person. */
  boolean stuck(String series) {
    for (int at = events.size() - 1; at >= 0; at--) {
      if (events.get(at).series().equals(series)) {
        return events.get(at).standing() == Standing.STUCK;
      }
    }
    return false;
  }
}
