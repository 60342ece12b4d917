package dev.roundtrip.audit.books;

import dev.roundtrip.audit.log.CausesFirst;
import dev.roundtrip.audit.words.Phrase;
import dev.roundtrip.base.Period;
import dev.roundtrip.schemas.Event;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One order's events, causes before effects.
 *
 * @param flaws events that are missing from it, that are unknown, or that contradict another with
 *     the same id
 */
public record EventChain(List<AuditedEvent> entries, List<Finding> flaws) {
  private static final Comparator<AuditedEvent> BY_TIME =
      Comparator.comparing(AuditedEvent::time)
          .thenComparingLong(entry -> entry.position().offset());

  /** An event that came too late for its cause to be read is left for the next audit. */
  public static EventChain of(List<AuditedEvent> found) {
    CausesFirst<AuditedEvent> queue = new CausesFirst<>(AuditedEvent::event);
    found.stream().sorted(BY_TIME).forEach(queue::add);
    List<AuditedEvent> ordered = new ArrayList<>();
    queue.drain(0, ordered::add);

    Map<String, AuditedEvent> told = new LinkedHashMap<>();
    Set<String> reported = new HashSet<>();
    List<Finding> flaws = new ArrayList<>();
    for (AuditedEvent entry : ordered) {
      Event event = entry.event();
      List<String> missing = CausesFirst.predecessors(event);
      missing.removeIf(told::containsKey);
      if (!missing.isEmpty() && !entry.firm()) {
        continue;
      }
      for (String id : missing) {
        if (reported.add(id)) {
          flaws.add(
              entry.shows(Finding.Kind.MISSING_EVENT, Phrase.of("causeMissing", event.type(), id)));
        }
      }
      // A record that was sent again is the same event, and counts once.
      AuditedEvent twin = told.putIfAbsent(event.id(), entry);
      if (twin == null && PaymentLedger.cannotRead(event)) {
        flaws.add(entry.shows(Finding.Kind.UNKNOWN_EVENT, Phrase.of("unknownEvent", event.type())));
      }
      if (twin != null && !twin.event().equals(event)) {
        flaws.add(
            entry.shows(
                Finding.Kind.IMPOSSIBLE_SEQUENCE,
                Phrase.of("idTwice", event.id(), twin.position())));
      }
    }
    return new EventChain(List.copyOf(told.values()), flaws);
  }

  /** The chain of events as it stood just before that time. */
  public EventChain before(Instant time) {
    Set<String> later = new HashSet<>();
    List<AuditedEvent> earlier = new ArrayList<>();
    for (AuditedEvent entry : entries) {
      if (entry.time().isBefore(time)
          && Collections.disjoint(later, CausesFirst.predecessors(entry.event()))) {
        earlier.add(entry);
      } else {
        later.add(entry.event().id());
      }
    }
    return new EventChain(earlier, flaws);
  }

  public boolean whole() {
    return flaws.stream().noneMatch(flaw -> flaw.kind().isGap());
  }

  public boolean touches(Period period) {
    return entries.stream().anyMatch(entry -> period.contains(entry.time()));
  }
}
