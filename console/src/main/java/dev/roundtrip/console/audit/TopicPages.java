package dev.roundtrip.console.audit;

import dev.roundtrip.api.orders.EventView;
import dev.roundtrip.api.orders.OrderEvents;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.audit.log.Position;
import dev.roundtrip.audit.topics.DeadLetter;
import dev.roundtrip.audit.topics.Message;
import dev.roundtrip.audit.topics.TopicSummary;
import dev.roundtrip.base.Json;
import dev.roundtrip.base.Period;
import dev.roundtrip.console.kafka.KafkaReader;
import dev.roundtrip.console.remote.Fetch;
import dev.roundtrip.console.remote.Orders;
import dev.roundtrip.console.remote.Urls;
import dev.roundtrip.console.web.Input;
import dev.roundtrip.console.web.PageException;
import dev.roundtrip.console.web.Site;
import dev.roundtrip.console.web.Visit;
import dev.roundtrip.console.words.Words;
import dev.roundtrip.runtime.http.Access;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The topics, their latest records and the dead letters. Reading moves no offsets. */
public final class TopicPages {
  private static final String RECORDS = "/console/topics/records";
  private static final int PAGE = 50;
  private static final int MAX_LETTERS_SHOWN = 200;
  private static final int MAX_CHARACTERS_SHOWN = 20_000;

  /** Allows for services whose clocks differ. */
  private static final Duration MARGIN = Duration.ofSeconds(10);

  /** The shop's topics. */
  public record Listing(List<TopicSummary> topics, Predicate<String> readable) {}

  /** The latest records of a topic or of an order, newest first. */
  public record Records(String title, List<Message> messages, @Nullable String next) {}

  /** The latest dead letters, newest first. */
  public record Letters(List<DeadLetter> latest, int total) {}

  private TopicPages() {}

  public static void addTo(Site site, KafkaReader kafka) {
    site.page(
        "/console/topics",
        Access.INSPECT,
        visit -> visit.show("topics", new Listing(kafka.topics(), kafka::readable)));
    site.page(RECORDS, Access.INSPECT, visit -> visit.show("records", records(visit, kafka)));
    site.page(
        "/console/dead-letters",
        Access.INSPECT,
        visit -> {
          List<DeadLetter> all = kafka.deadLetters();
          return visit.show(
              "deadLetters", new Letters(newestFirst(all, MAX_LETTERS_SHOWN), all.size()));
        });
  }

  public static String json(Message message) {
    String json = Json.MAPPER.valueToTree(message).toPrettyString();
    return json.length() > MAX_CHARACTERS_SHOWN
        ? json.substring(0, MAX_CHARACTERS_SHOWN) + "…"
        : json;
  }

  /** How long a topic keeps its records, which the summary says in English. */
  public static String keeps(Words words, TopicSummary topic) {
    Matcher age = Pattern.compile("([0-9]+) (days|minutes)").matcher(topic.keeps());
    return age.matches()
        ? words.say("span." + age.group(2), Long.parseLong(age.group(1)))
        : switch (topic.keeps()) {
          case "for ever" -> words.say("topics.forEver");
          case "latest of each key" -> words.say("topics.compacted");
          default -> topic.keeps();
        };
  }

  private static Records records(Visit visit, KafkaReader kafka) {
    Input query = visit.input();
    List<Position> before = positionsIn(query.text("before"));
    if (!query.raw("order").isEmpty()) {
      String orderId = query.id("order");
      List<Message> older =
          eventsOf(orderId, visit, kafka).stream()
              .filter(message -> before.stream().noneMatch(end -> reaches(message.position(), end)))
              .toList();
      return page("order", orderId, older, before);
    }
    String topic = query.text("topic");
    if (!kafka.readable(topic)) {
      throw new PageException(404, "topics.unknown");
    }
    return page("topic", topic, kafka.latest(topic, PAGE + 1, before), before);
  }

  /** The next page ends, in each partition, at the oldest record that has been shown. */
  private static Records page(
      String kind, String name, List<Message> oldestFirst, List<Position> before) {
    List<Message> shown = newestFirst(oldestFirst, PAGE);
    List<Position> ends = new ArrayList<>(before);
    for (Message message : shown) {
      ends.removeIf(end -> reaches(end, message.position()));
      ends.add(message.position());
    }
    String cursor = ends.stream().map(Position::toString).collect(Collectors.joining(","));
    return new Records(
        name,
        shown,
        oldestFirst.size() > PAGE ? Urls.of(RECORDS, kind, name, "before", cursor) : null);
  }

  /** Whether it is at or after the other, in the same partition. */
  private static boolean reaches(Position one, Position other) {
    return one.topic().equals(other.topic())
        && one.partition() == other.partition()
        && one.offset() >= other.offset();
  }

  private static List<Position> positionsIn(String cursor) {
    return Stream.of(cursor.split(","))
        .filter(text -> !text.isEmpty())
        .map(text -> Position.parse(text).orElseThrow(() -> new PageException(400, "error.400")))
        .toList();
  }

  /** If the order service answers, the order's own times spare a search through all of history. */
  private static List<Message> eventsOf(String orderId, Visit visit, KafkaReader kafka) {
    Orders orders = visit.services().orders();
    Fetch<OrderEvents> timeline = orders.timeline(orderId);
    OrderView order = orders.view(orderId).value().orElse(null);
    if (order == null) {
      return kafka.eventsOf(orderId, Period.ALWAYS);
    }
    if (order.waitingOn() != null || !order.outstanding().isEmpty() || !timeline.ok()) {
      // What it waits for may be in Kafka already, unknown to the order service.
      return kafka.eventsOf(
          orderId, new Period(order.placedAt().minus(MARGIN), null, visit.words().zone()));
    }
    return kafka.eventsOf(
        orderId,
        timeline.get().events().stream().collect(Collectors.toMap(EventView::id, EventView::time)));
  }

  private static <T> List<T> newestFirst(List<T> oldestFirst, int most) {
    return IntStream.range(0, Math.min(most, oldestFirst.size()))
        .mapToObj(at -> oldestFirst.get(oldestFirst.size() - 1 - at))
        .toList();
  }
}
