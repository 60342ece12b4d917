package dev.roundtrip.system.proof;

import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Topics;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * One order's unread events. A topic is a queue for each of its readers, so it keeps its own order
 * and topics overtake each other freely.
 */
record UnreadEvents(List<UnreadEvent> letters) {
  static final UnreadEvents NONE = new UnreadEvents(List.of());

  private static final Comparator<UnreadEvent> BY_QUEUE =
      Comparator.comparing(UnreadEvent::reader).thenComparing(UnreadEvent::topic);

  record UnreadEvent(String reader, String topic, Event event) {
    @Override
    public String toString() {
      return event.series() + "'s " + event.type();
    }
  }

  UnreadEvents plus(String reader, Event event) {
    return plus(new UnreadEvent(reader, Topics.of(event.step()).name(), event));
  }

  UnreadEvents plus(UnreadEvent letter) {
    List<UnreadEvent> more = new ArrayList<>(letters);
    more.add(letter);
    more.sort(BY_QUEUE);
    return new UnreadEvents(more);
  }

  UnreadEvents without(UnreadEvent letter) {
    List<UnreadEvent> rest = new ArrayList<>(letters);
    rest.remove(letter);
    return new UnreadEvents(rest);
  }

  /** The head of each queue. */
  List<UnreadEvent> next() {
    List<UnreadEvent> heads = new ArrayList<>();
    for (int at = 0; at < letters.size(); at++) {
      if (at == 0 || BY_QUEUE.compare(letters.get(at - 1), letters.get(at)) != 0) {
        heads.add(letters.get(at));
      }
    }
    return heads;
  }

  boolean awaits(String reader) {
    return letters.stream().anyMatch(letter -> letter.reader().equals(reader));
  }

  boolean awaits(String reader, Event event) {
    for (UnreadEvent letter : letters) {
      if (letter.reader().equals(reader)
          && letter.event().series().equals(event.series())
          && letter.event().sequence() == event.sequence()) {
        return true;
      }
    }
    return false;
  }
}
