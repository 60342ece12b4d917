package dev.roundtrip.console.audit;

import dev.roundtrip.api.orders.EventView;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.audit.topics.DeadLetter;
import dev.roundtrip.audit.topics.Message;
import dev.roundtrip.audit.topics.TopicSummary;
import dev.roundtrip.base.Json;
import dev.roundtrip.base.Period;
import dev.roundtrip.console.kafka.KafkaReader;
import dev.roundtrip.console.orders.OrderPage;
import dev.roundtrip.console.web.Input;
import dev.roundtrip.console.web.PageException;
import dev.roundtrip.console.web.Site;
import dev.roundtrip.console.web.Visit;
import dev.roundtrip.console.words.Words;
import dev.roundtrip.runtime.http.Access;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The topics, their latest records and the dead letters. Reading moves no offsets. */
public final class TopicPages {
  private static final int PAGE = 50;
  private static final int MAX_LETTERS_SHOWN = 200;
  private static final int MAX_CHARACTERS_SHOWN = 20_000;

  /** Allows for services whose clocks differ. */
  private static final Duration MARGIN = Duration.ofSeconds(10);

  /** The shop's topics. */
  public record Listing(List<TopicSummary> topics, Predicate<String> readable) {}

  /** The latest records of a topic or of an order, newest first. */
  public record Records(String title, List<Message> messages) {}

  /** The latest dead letters, newest first. */
  public record Letters(List<DeadLetter> latest, int total) {}

  private TopicPages() {}

  public static void addTo(Site site, KafkaReader kafka) {
    site.page(
        "/console/topics",
        Access.INSPECT,
        visit -> visit.show("topics", new Listing(kafka.topics(), kafka::readable)));
    site.page(
        "/console/topics/records",
        Access.INSPECT,
        visit -> visit.show("records", records(visit, kafka)));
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
    if (query.raw("order").isEmpty()) {
      String topic = query.text("topic");
      if (!kafka.readable(topic)) {
        throw new PageException(404, "topics.unknown");
      }
      return new Records(topic, newestFirst(kafka.latest(topic, PAGE), PAGE));
    }
    OrderView order = OrderPage.find(visit.services(), query.id("order"));
    return new Records(order.orderId(), newestFirst(eventsOf(order, visit, kafka), PAGE));
  }

  /** The order's own times spare a search through all of history. */
  private static List<Message> eventsOf(OrderView order, Visit visit, KafkaReader kafka) {
    if (order.waitingOn() != null || !order.outstanding().isEmpty()) {
      // What it waits for may be in Kafka already, unknown to the order service.
      return kafka.eventsOf(
          order.orderId(), new Period(order.placedAt().minus(MARGIN), null, visit.words().zone()));
    }
    return kafka.eventsOf(
        order.orderId(),
        visit.services().orders().timeline(order.orderId()).get().events().stream()
            .collect(Collectors.toMap(EventView::id, EventView::time)));
  }

  private static <T> List<T> newestFirst(List<T> oldestFirst, int most) {
    return IntStream.range(0, Math.min(most, oldestFirst.size()))
        .mapToObj(at -> oldestFirst.get(oldestFirst.size() - 1 - at))
        .toList();
  }
}
