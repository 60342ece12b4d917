package dev.roundtrip.audit.topics;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.audit.log.CausesFirst;
import dev.roundtrip.audit.log.Cluster;
import dev.roundtrip.audit.log.Position;
import dev.roundtrip.audit.log.Scanner;
import dev.roundtrip.audit.log.Span;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.schemas.Topic;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.topics.Kafka;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;

/** Several topics' records as one stream: by time, with causes before effects. */
public final class Tail implements AutoCloseable {
  /** How far an effect may be stamped ahead of its cause, in records, and still come after it. */
  private static final int LOOK_AHEAD = 10_000;

  /** A record's timestamp is that of its writing, which is close to its event's time. */
  private static final Duration TIMESTAMP_SLACK = Duration.ofMinutes(1);

  /** Our own services stamp a record with its event's time. */
  private static final Duration USUAL_SLACK = Duration.ofMillis(100);

  private static final Duration FOLLOW_PAUSE = Duration.ofMillis(100);

  private final Cluster cluster;
  private final MessageFilter filter;
  private final Map<String, Topic<?>> topics = new HashMap<>();
  private final Messages messages;
  private final Scanner scanner;
  private final CausesFirst<Messages.Decoded> queue = new CausesFirst<>(Messages.Decoded::event);
  private List<Span> spans;
  private Predicate<Message> narrowing = message -> true;

  /** Fixes the end: what is written from now on is only seen by {@link #follow}. */
  public Tail(Cluster cluster, MessageFilter filter) {
    this.cluster = cluster;
    this.filter = filter;
    List<String> existing = cluster.topics();
    (filter.topics().isEmpty()
            ? Topics.EVENTS.stream()
            : filter.topics().stream().map(this::topicNamed))
        .forEach(topic -> topics.put(cluster.kafka().named(topic), topic));
    topics.keySet().retainAll(existing);
    spans = inPeriod(ofTheOrder(cluster.spans(topics.keySet())));
    messages = new Messages(cluster.kafka().registry());
    scanner = new Scanner(cluster);
  }

  /** The partitions that are read. */
  public List<TopicPartition> partitions() {
    return spans.stream().map(Span::partition).toList();
  }

  /** Ends each of these partitions just before that position. */
  public Tail before(List<Position> ends) {
    for (Position end : ends) {
      TopicPartition partition = new TopicPartition(end.topic(), end.partition());
      spans =
          spans.stream()
              .map(span -> span.partition().equals(partition) ? span.until(end.offset()) : span)
              .toList();
    }
    return this;
  }

  /** Narrows what the filter admits. */
  public Tail only(Predicate<Message> wanted) {
    narrowing = wanted;
    return this;
  }

  public void fromStart(Consumer<Message> out) {
    fromStart(out, () -> true);
  }

  /** Stops early if the rest is no longer wanted. */
  public void fromStart(Consumer<Message> out, BooleanSupplier wanted) {
    read(spans, out, wanted);
    drain(0, out);
  }

  /**
   * What was written at about the times of these events, which are given by id. The log between
   * them is not read, so an order that was dispatched after a week costs no more than any other.
   */
  public List<Message> around(Map<String, Instant> events) {
    NavigableSet<Instant> times = new TreeSet<>(events.values());
    List<Message> close = within(USUAL_SLACK, times);
    return close.stream().map(Message::id).toList().containsAll(events.keySet())
        ? close
        : within(TIMESTAMP_SLACK, times);
  }

  private List<Message> within(Duration slack, NavigableSet<Instant> times) {
    List<Message> found = new ArrayList<>();
    Instant opens = null;
    for (Instant time : times) {
      opens = requireNonNullElse(opens, time.minus(slack));
      Instant closes = time.plus(slack);
      Instant next = times.higher(time);
      if (next == null || next.minus(slack).isAfter(closes)) {
        read(cutAt(cutAt(spans, opens, Span::from), closes, Span::until), found::add, () -> true);
        opens = null;
      }
    }
    drain(0, found::add);
    return found;
  }

  /** The last so many, oldest first. It reads back from the end only as far as it must. */
  public List<Message> latest(int count) {
    spans = reachingBack(count);
    Deque<Message> last = new ArrayDeque<>();
    fromStart(
        message -> {
          last.add(message);
          if (last.size() > count) {
            last.remove();
          }
        });
    return List.copyOf(last);
  }

  /** Hands over new records as they are committed, for as long as they are wanted. */
  public void follow(Consumer<Message> out, BooleanSupplier wanted) {
    while (wanted.getAsBoolean()) {
      var ends = cluster.offsets(partitions(), OffsetSpec.latest(), IsolationLevel.READ_COMMITTED);
      spans =
          spans.stream()
              .map(
                  span ->
                      new Span(
                          span.partition(), span.end(), requireNonNull(ends.get(span.partition()))))
              .toList();
      // Each record waits one round, since its cause's topic may have been asked a moment earlier.
      int waited = queue.size();
      read(spans, out, wanted);
      drain(Math.max(0, queue.size() - waited), out);
      LockSupport.parkNanos(FOLLOW_PAUSE.toNanos());
    }
  }

  private void read(List<Span> toRead, Consumer<Message> out, BooleanSupplier wanted) {
    scanner.readByTime(
        toRead,
        record ->
            decoded(record)
                .ifPresent(
                    decoded -> {
                      queue.add(decoded);
                      drain(LOOK_AHEAD, out);
                    }),
        wanted);
  }

  private void drain(int keep, Consumer<Message> out) {
    queue.drain(keep, decoded -> admitted(decoded).ifPresent(out));
  }

  private Optional<Message> admitted(Messages.Decoded decoded) {
    return Optional.of(decoded.message().get()).filter(filter::admits).filter(narrowing);
  }

  /** Empty for another order's record, which is known by its key alone. */
  private Optional<Messages.Decoded> decoded(ConsumerRecord<String, byte[]> record) {
    if (filter.orderId() != null && !filter.orderId().equals(record.key())) {
      return Optional.empty();
    }
    return Optional.of(messages.decode(requireNonNull(topics.get(record.topic())), record));
  }

  /** Widens each partition's span, from its end, until it has enough records or is whole. */
  private List<Span> reachingBack(int count) {
    Map<TopicPartition, Span> chosen = new LinkedHashMap<>();
    List<Span> lacking = spans;
    for (long reach = 4L * count; !lacking.isEmpty(); reach *= 8) {
      List<Span> tried = new ArrayList<>();
      for (Span span : lacking) {
        Span last = span.from(span.end() - reach);
        chosen.put(span.partition(), last);
        if (!last.equals(span)) {
          tried.add(last);
        }
      }
      Map<TopicPartition, Integer> found = new HashMap<>();
      tried.forEach(span -> found.put(span.partition(), 0));
      scanner.read(
          tried,
          record ->
              decoded(record)
                  .flatMap(this::admitted)
                  .ifPresent(
                      message ->
                          found.merge(
                              new TopicPartition(record.topic(), record.partition()),
                              1,
                              Integer::sum)));
      lacking =
          lacking.stream()
              .filter(span -> found.getOrDefault(span.partition(), count) < count)
              .toList();
    }
    return List.copyOf(chosen.values());
  }

  /** An order's id decides its partition. */
  private List<Span> ofTheOrder(List<Span> all) {
    String orderId = filter.orderId();
    if (orderId == null) {
      return all;
    }
    Map<String, Integer> sizes = new HashMap<>();
    all.forEach(span -> sizes.merge(span.partition().topic(), 1, Integer::sum));
    return all.stream()
        .filter(
            span ->
                span.partition().partition()
                    == Kafka.partitionOf(
                        orderId, requireNonNull(sizes.get(span.partition().topic()))))
        .toList();
  }

  private List<Span> inPeriod(List<Span> all) {
    Instant from = filter.period().from();
    if (from == null || from.minus(TIMESTAMP_SLACK).isBefore(Instant.EPOCH)) {
      return all;
    }
    return cutAt(all, from.minus(TIMESTAMP_SLACK), Span::from);
  }

  /** Cuts each span at the first record that was written at that time or later. */
  private List<Span> cutAt(List<Span> all, Instant time, BiFunction<Span, Long, Span> cut) {
    var offsets =
        cluster.offsets(
            all.stream().map(Span::partition).toList(),
            OffsetSpec.forTimestamp(time.toEpochMilli()),
            IsolationLevel.READ_COMMITTED);
    return all.stream()
        .map(
            span -> {
              long offset = requireNonNull(offsets.get(span.partition()));
              return cut.apply(span, offset < 0 ? span.end() : offset);
            })
        .toList();
  }

  private Topic<?> topicNamed(String name) {
    return Topics.ALL.stream()
        .filter(topic -> topic.name().equals(name) || cluster.kafka().named(topic).equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    "%s is not a topic that can be decoded. Choose from %s."
                        .formatted(
                            name,
                            Topics.ALL.stream()
                                .map(Topic::name)
                                .collect(Collectors.joining(", ")))));
  }

  @Override
  public void close() {
    scanner.close();
  }
}
