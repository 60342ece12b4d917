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
record Mail(List<Letter> letters) {
  static final Mail NONE = new Mail(List.of());

  private static final Comparator<Letter> BY_QUEUE =
      Comparator.comparing(Letter::reader).thenComparing(Letter::topic);

  record Letter(String reader, String topic, Event event) {
    @Override
    public String toString() {
      return event.series() + "'s " + event.type();
    }
  }

  Mail plus(String reader, Event event) {
    return plus(new Letter(reader, Topics.of(event.step()).name(), event));
  }

  Mail plus(Letter letter) {
    List<Letter> more = new ArrayList<>(letters);
    more.add(letter);
    more.sort(BY_QUEUE);
    return new Mail(more);
  }

  Mail without(Letter letter) {
    List<Letter> rest = new ArrayList<>(letters);
    rest.remove(letter);
    return new Mail(rest);
  }

  /** The head of each queue. */
  List<Letter> next() {
    List<Letter> heads = new ArrayList<>();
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
    for (Letter letter : letters) {
      if (letter.reader().equals(reader)
          && letter.event().series().equals(event.series())
          && letter.event().sequence() == event.sequence()) {
        return true;
      }
    }
    return false;
  }
}
