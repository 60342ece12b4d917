package dev.roundtrip.audit.log;

import dev.roundtrip.schemas.Topic;
import dev.roundtrip.schemas.Topics;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Where a replay starts and ends. Several topics' ends cannot be read at one instant, so they are
 * read twice. Whatever led to a record before the first reading lies before the second. A record
 * between the two may lack its cause with nothing being lost.
 *
 * @param prefix in front of each topic's name
 */
public record Cut(Instant takenAt, String prefix, List<Extent> extents) {
  /** The topics that an audit reads. None holds personal data. */
  public static final List<Topic<?>> TOPICS =
      Stream.<Topic<?>>concat(Topics.EVENTS.stream(), Stream.of(Topics.STOCK)).toList();

  /**
   * One partition's part.
   *
   * @param start above zero if the oldest records have been removed
   * @param firm the first reading of its end
   * @param end the second
   */
  public record Extent(String topic, int partition, long start, long firm, long end) {}

  /** The topic with this full name, if this release has one. */
  public Optional<Topic<?>> find(String name) {
    return Topics.ALL.stream().filter(topic -> name.equals(prefix + topic.name())).findFirst();
  }

  public Topic<?> topic(String name) {
    return find(name).orElseThrow();
  }

  /** Whether an audit reads the topic with this full name. */
  boolean audits(String name) {
    return find(name).filter(TOPICS::contains).isPresent();
  }
}
